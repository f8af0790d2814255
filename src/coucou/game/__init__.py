"""The rules of the game, as pure values and functions."""
