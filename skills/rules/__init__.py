"""The rules of the game, as pure functions of frozen values. Nothing here knows Django."""
