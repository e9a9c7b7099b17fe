"""Players and rules, names, and New game."""
