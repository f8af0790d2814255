"""Argument parsing and wiring. Commands import their work late, to keep start-up quick."""
