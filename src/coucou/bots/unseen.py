"""The cards that a seat has not seen, as a count for each rank.

A list by rank is indexed by the values of `Rank`. A count is an average, so it may be a fraction.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import prod

from coucou.bots.strategy import SIDE
from coucou.game.cards import RANKS, SUITS, PackSize

ByRank = list[float]


def whole_pack(pack: PackSize) -> ByRank:
    return [len(SUITS) * (rank in RANKS[pack]) for rank in range(SIDE)]


def without(counts: ByRank, ranks: Iterable[int]) -> ByRank:
    left = counts.copy()
    for rank in ranks:
        left[rank] = max(left[rank] - 1, 0)
    return left


def without_some(counts: ByRank, among: range, cards: int) -> ByRank:
    """Take so many cards of these ranks out, evenly, since nobody knows which they are."""
    there = sum(counts[among.start : among.stop])
    share = max(1 - cards / there, 0) if there else 0
    return [count * share if rank in among else count for rank, count in enumerate(counts)]


def chance_all_among(some: float, of: float, cards: int) -> float:
    """The chance that so many cards, drawn from `of`, all come from a certain `some` of them."""
    return prod(max(some - drawn, 0) / (of - drawn) for drawn in range(cards))


def best_of(counts: ByRank, cards: int) -> ByRank:
    """The chance of each rank's being the highest of so many cards."""
    total = sum(counts)
    if cards == 1:
        return [count / total for count in counts]
    at_most = [chance_all_among(some, total, cards) for some in accumulate(counts, initial=0.0)]
    return [high - low for low, high in pairwise(at_most)]


def chance_lowest(rank: int, counts: ByRank, cards: int) -> float:
    """The chance that this rank is the lowest of so many cards."""
    total, higher = sum(counts), sum(counts[rank + 1 :])
    as_high = higher + counts[rank]
    return chance_all_among(as_high, total, cards) - chance_all_among(higher, total, cards)
