"""Calendars label day numbers. Nothing here knows Django."""
