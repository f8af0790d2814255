"""What the game says of bad input."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import permutations

_NEAR_ENOUGH = 0.6


class CoucouError(ValueError):
    """A mistake in the input. The message names the cause and is fit to show to a person."""


class IllegalMove(CoucouError):
    """A well-formed move or deal that the game cannot take at this point."""


def quoted(value: object) -> str:
    """Someone's input, made short and inert enough to sit in a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: its near miss, or else all the choices."""
    known, typed = list(choices), word[:60]

    def likeness(choice: str) -> float:
        # Both ways round, since difflib's greedy matching misses "cocou" for "coucou" one way.
        return max(SequenceMatcher(None, *pair).ratio() for pair in permutations((typed, choice)))

    nearest = max(known, key=likeness)
    if likeness(nearest) >= _NEAR_ENOUGH:
        return f"did you mean {nearest!r}?"
    return f"choose from {', '.join(known)}"
