"""Handfuls of cards, in which neither order nor suit counts, and the chance of drawing each.

Here and in the sweep a rank is its place among the pack's ranks, from 0 for the Ace.
"""

from math import perm

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from coucou.game.cards import SUITS

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Multisets(Struct, frozen=True, eq=False):
    """Every multiset of one size: a row for each."""

    counts: NDArray[np.int8]
    """A column for each rank. A count above four is allowed, and has no chance."""
    chance: Floats
    """Of drawing these ranks in one given order."""
    lowest: Indices
    """Above every rank for the empty multiset, as `highest` is below."""
    highest: Indices
    plus: Indices
    """By the rank added, the row among those one card larger. Empty for the largest size."""


def multisets_up_to(largest: int, ranks: int) -> list[Multisets]:
    """By size."""
    suits = len(SUITS)
    ways = np.array([perm(suits, count) for count in range(largest + 1)], float)
    # A multiset's code has its counts as digits.
    digits = (largest + 1) ** np.arange(ranks, dtype=np.int64)
    codes = np.zeros(1, np.int64)
    by_size = []
    for size in range(largest + 1):
        counts = (codes[:, None] // digits % (largest + 1)).astype(np.int8)
        grown = codes[:, None] + digits[: ranks if size < largest else 0]
        codes, plus = np.unique(grown, return_inverse=True)
        by_size.append(
            Multisets(
                counts,
                chance=ways[counts].prod(axis=1) / perm(suits * ranks, size),
                lowest=np.where(counts, np.arange(ranks), ranks).min(axis=1),
                highest=np.where(counts, np.arange(ranks), -1).max(axis=1),
                plus=plus.reshape(grown.shape),
            )
        )
    return by_size
