"""The two editions of the game, as data."""
