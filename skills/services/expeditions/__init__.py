"""Choosing a place, letting turns and days pass there, and keeping timers."""
