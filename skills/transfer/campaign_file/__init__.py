"""Exports a whole campaign as one file, and imports one."""
