"""Characters: their ranks and own chances from each source, their points, their sheets and their purses."""
