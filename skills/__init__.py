"""Characters, and what they can do."""
