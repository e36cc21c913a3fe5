"""Who acts when: surprise, initiative and multi-attack slots."""
