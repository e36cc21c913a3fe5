"""Files, links, stat blocks and rosters."""
