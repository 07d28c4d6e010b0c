#!/usr/bin/env python3
"""The `journeyman` command, for running from a checkout."""

from campaign.config.cli import main

if __name__ == "__main__":
    main()
