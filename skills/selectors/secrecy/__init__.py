"""Decides what players see: which characters, which entries of the log, and how much of each roll."""
