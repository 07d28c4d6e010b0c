"""Reads, each for one seat. What a player may not see goes no further than this package."""
