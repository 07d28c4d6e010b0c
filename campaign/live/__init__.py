"""Tells open pages that something they may see has changed."""
