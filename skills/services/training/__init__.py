"""Advancing training as the date moves, and starting, changing and interrupting courses."""
