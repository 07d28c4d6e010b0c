"""Keeps the secrets in links out of the server's log."""

import logging
import re

SECRET_PATH = re.compile(r"((?:/|%2F)(?:join|invite|webhooks)(?:/|%2F))[^\s\"']+", re.IGNORECASE)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_PATH.sub(r"\1…", super().format(record))
