"""Forms. Each reads what was typed into the values that one service takes."""
