"""A table’s rules as values: its system and tables, the presets and books that they begin from, and their file."""
