"""Whole games over arrays. The games with the same number of players still in make a batch."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from coucou.analysis.batch import Batch, Bytes, Flags, Policy, cards_needed
from coucou.game.rules import Rules

Shuffle = Callable[[int, int], Bytes]
"""Given a number of cards and a number of deals, the tops of that many packs."""


class _Tables(Struct, frozen=True):
    """Games between deals. `seats` and `chips` have a row for each position."""

    games: NDArray[np.intp]
    seats: Bytes
    chips: Bytes

    def where(self, chosen: Flags) -> "_Tables":
        columns = np.flatnonzero(chosen)
        return _Tables(
            self.games[columns], self.seats.take(columns, 1), self.chips.take(columns, 1)
        )

    def without_those_out(self, still_in: int) -> "_Tables":
        seats, chips = (
            rows.T[self.chips.T > 0].reshape(-1, still_in).T for rows in (self.seats, self.chips)
        )
        return _Tables(self.games, seats, chips)

    def with_next_dealer(self) -> "_Tables":
        return _Tables(self.games, np.roll(self.seats, -1, 0), np.roll(self.chips, -1, 0))


def play_games(
    rules: Rules, bots: Sequence[Policy], first_dealers: Bytes, shuffle: Shuffle
) -> tuple[NDArray[np.float64], int]:
    """Each seat's share of each game's win, a row for each seat, and the number of deals."""
    players, games = len(bots), len(first_dealers)
    seats = (first_dealers + np.arange(1, players + 1, dtype=np.uint8)[:, None]) % players
    waiting = {players: [_Tables(np.arange(games), seats, np.full_like(seats, rules.chips))]}
    shares = np.zeros((players, games))
    deals = 0
    # Tables only shrink, so every game that will pass through a size is there when it comes up.
    while waiting:
        size = max(waiting)
        tables = _joined(waiting.pop(size))
        while count := len(tables.games):
            deals += count
            cards = shuffle(cards_needed(rules, size), count)
            batch = Batch.deal(rules, cards, last_chips=tables.chips.max(axis=0) == 1)
            pays = batch.play_out(_by_seat(bots, tables.seats)).pays()
            paid = _Tables(tables.games, tables.seats, tables.chips - pays)
            for still_in, group in _by_players_left(paid):
                if still_in == 0:
                    shares[group.seats, group.games] = 1 / size
                elif still_in == 1:
                    shares[group.without_those_out(still_in).seats, group.games] = 1
                else:
                    smaller = group.without_those_out(still_in).with_next_dealer()
                    waiting.setdefault(still_in, []).append(smaller)
            tables = paid.where(paid.chips.min(axis=0) > 0).with_next_dealer()
    return shares, deals


def _joined(groups: list[_Tables]) -> _Tables:
    return _Tables(
        np.hstack([group.games for group in groups]),
        np.hstack([group.seats for group in groups]),
        np.hstack([group.chips for group in groups]),
    )


def _by_players_left(tables: _Tables) -> Iterator[tuple[int, _Tables]]:
    """The games that somebody has just gone out of."""
    left = (tables.chips > 0).sum(axis=0, dtype=np.uint8)
    for still_in in np.unique(left[left < len(tables.chips)]).tolist():
        yield still_in, tables.where(left == still_in)


def _by_seat(bots: Sequence[Policy], seats: Bytes) -> Policy:
    """One policy for a batch in which a position is a different seat from game to game."""
    kinds = list(dict.fromkeys(bots))
    if len(kinds) == 1:
        return kinds[0]
    kind_at = np.array([kinds.index(bot) for bot in bots], np.uint8).take(seats)

    def policy(batch: Batch) -> Flags:
        swap = np.zeros(batch.size, np.bool_)
        for kind, bot in enumerate(kinds):
            swap |= bot(batch) & (kind_at[batch.position] == kind)
        return swap

    return policy
