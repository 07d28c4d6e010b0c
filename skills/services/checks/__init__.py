"""Resolving checks, calling for them, repeating them and correcting them."""
