"""Each seat's view as a vector, kept up to date event by event.

A public event is written to every seat's row, and a secret to its own seat's alone. That is many
times faster than encoding a `View` at each step, and the tests hold the two to each other.
"""

from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from coucou.game.cards import Rank
from coucou.game.events import Dealt, Event, Exchanged, Kept, Received, Refused, Swapped

Observation = NDArray[np.float32]

# Four ranks, one-hot from the Ace up. These are the offsets to which a rank is added.
_HELD, _GAVE, _HIGHER_DISCARD, _LOWER_DISCARD = (slot * len(Rank) - Rank.ACE for slot in range(4))
_POSITION = 4 * len(Rank)
_KEPT, _SWAPPED, _REFUSED, _STOOD = _LETTERS = range(4)


class Observations:
    """The four ranks, then by position: the seat's own, the chips, and the history's letters."""

    def __init__(self, players: int, starting_chips: int) -> None:
        self._starting_chips = starting_chips
        self._chips = _POSITION + players
        self._history = self._next_letter = self._chips + players
        self.size = self._history + players * len(_LETTERS)
        # A row for each seat. A plain array takes single numbers much faster than NumPy's does.
        self._blank_row = array("f", [0]) * self.size
        self._cells = self._blank_row * players
        self._column_of_ones = array("f", [1]) * players

    def of(self, seat: int) -> Observation:
        start = seat * self.size
        return np.frombuffer(self._cells[start : start + self.size], np.float32)

    def tell(self, events: Iterable[Event]) -> None:
        # By exact type, since `match` is several times slower.
        for event in events:
            if type(event) is Received:
                self._receive(event)
            elif type(event) is Exchanged:
                self._exchange(event)
            elif type(event) is Kept:
                self._add_letter(_KEPT)
            elif type(event) is Swapped:
                self._add_letter(_SWAPPED)
            elif type(event) is Refused:
                self._add_letter(_REFUSED)
                if event.neighbour is not None:
                    self._add_letter(_STOOD)
            elif type(event) is Dealt:
                self._begin(event)

    def _begin(self, dealt: Dealt) -> None:
        row = self._blank_row[:]
        for cell, seat in enumerate(dealt.order, self._chips):
            row[cell] = dealt.chips[seat] / self._starting_chips
        self._cells = row * len(dealt.chips)
        for cell, seat in enumerate(dealt.order, _POSITION):
            self._cells[seat * self.size + cell] = 1
        self._next_letter = self._history

    def _receive(self, received: Received) -> None:
        row = received.seat * self.size
        self._cells[row + _HELD + received.card.rank] = 1
        if received.discards:
            lower, higher = sorted([card.rank for card in received.discards])
            self._cells[row + _HIGHER_DISCARD + higher] = 1
            self._cells[row + _LOWER_DISCARD + lower] = 1

    def _exchange(self, exchanged: Exchanged) -> None:
        row = exchanged.seat * self.size
        self._cells[row + _HELD + exchanged.gave.rank] = 0
        self._cells[row + _HELD + exchanged.got.rank] = 1
        if not exchanged.asked:
            self._cells[row + _GAVE + exchanged.gave.rank] = 1

    def _add_letter(self, letter: int) -> None:
        self._cells[self._next_letter + letter :: self.size] = self._column_of_ones
        self._next_letter += len(_LETTERS)
