"""Turns, timers, and what a place rolls as time passes there."""
