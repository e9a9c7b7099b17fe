#!/usr/bin/env python3
"""Scoresheet's commands, run from a checkout. It installs what is missing into `.venv`."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - said before any newer syntax is imported
        sys.exit("Scoresheet needs Python 3.11 or newer.")

    from scoresheet import checkout

    checkout.main(sys.argv[1:])
