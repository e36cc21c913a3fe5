#!/usr/bin/env python3
"""Build, serve, test or lint Roundcaller. `python build.py --help` lists the options."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the message an older Python gets
        sys.exit("Roundcaller needs Python 3.11 or later.")

    from web.builder.command import main

    sys.exit(main())
