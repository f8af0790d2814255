"""What the game says of bad input."""

from collections.abc import Iterable
from difflib import get_close_matches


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
    known = list(choices)
    near = get_close_matches(word[:60], known, n=1)
    return f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(known)}"
