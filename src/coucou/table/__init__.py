"""An evening around the game: who is here, the host's powers, what is due next, the tally.

A command is judged once, by `decide`, which gives facts. Facts are logged, and `evolve` applies
them without judging again, so that a log reads the same in a later, stricter release.
"""
