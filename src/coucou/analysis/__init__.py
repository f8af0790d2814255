"""The simulator, the solvers and the review of a game."""
