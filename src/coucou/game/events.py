"""What players are told. An event is public, or else a `Secret` addressed to one seat."""

from collections.abc import Container, Iterable
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from coucou.game.cards import Card


class Move(StrEnum):
    KEEP = "keep"
    SWAP = "swap"


class _Event(Struct, frozen=True, gc=False, tag=str.lower):
    pass


class Dealt(_Event, frozen=True):
    """A deal begins. `order` is the seats still in, from the eldest to the dealer."""

    number: int
    order: tuple[int, ...]
    chips: tuple[int, ...]


class Turn(_Event, frozen=True):
    """`seat` must keep or swap. Here and below, a `neighbour` of None is the talon."""

    seat: int
    neighbour: int | None


class Kept(_Event, frozen=True):
    seat: int


class Swapped(_Event, frozen=True):
    seat: int
    neighbour: int | None


class Refused(_Event, frozen=True):
    """`seat` asked for a King, whose holder now stands. `king` is its face, if it is shown."""

    seat: int
    neighbour: int | None
    king: Card | None


Verdict = Literal["lowest", "tied", "first", "last", "nobody"]


class Showdown(_Event, frozen=True):
    """`hands` and `chips` are by seat. `heres` are the losers announced as the hère."""

    hands: tuple[Card | None, ...]
    losers: tuple[int, ...]
    verdict: Verdict
    heres: tuple[int, ...]
    chips: tuple[int, ...]


class Won(_Event, frozen=True):
    """The game is over. `winnings` is each seat's net gain."""

    winners: tuple[int, ...]
    winnings: tuple[int, ...]


class Secret(_Event, frozen=True):
    seat: int


class Received(Secret, frozen=True):
    """The card dealt to `seat`, and the two that a three-card dealer put under the talon."""

    card: Card
    discards: tuple[Card, ...]


class Exchanged(Secret, frozen=True):
    """One side of a swap. `asked` is true for the side that wanted it."""

    gave: Card
    got: Card
    asked: bool


Event = Dealt | Turn | Kept | Swapped | Refused | Showdown | Won | Received | Exchanged


def told_to(seats: Container[int], events: Iterable[Event]) -> tuple[Event, ...]:
    """The events that reach whoever holds these seats. A watcher holds none."""
    return tuple([e for e in events if not isinstance(e, Secret) or e.seat in seats])
