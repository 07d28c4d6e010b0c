"""Characters: the ranks that they hold from each source, their sheets and their purses."""
