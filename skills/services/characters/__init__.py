"""Entering, editing and deleting characters, and keeping their ranks and gold."""
