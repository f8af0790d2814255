"""Every deal of a small table played out, as a check on the solvers that shares none of their
reasoning. It rests on the array rules, which other tests hold to the engine."""

from itertools import product
from math import perm

import numpy as np

from coucou.analysis.batch import LETTERS, Batch, cards_needed
from coucou.game.cards import RANKS


def every_deal(rules, players):
    """A batch of all the sequences of ranks, and the chance of each."""
    pack, needed = rules.pack_for(players), cards_needed(rules, players)
    ranks = np.array(RANKS[pack], np.uint8)
    cards = ranks[np.indices([len(ranks)] * needed).reshape(needed, -1)]
    ways = np.prod([4 - (cards[:row] == cards[row]).sum(axis=0) for row in range(needed)], axis=0)
    possible = np.flatnonzero(ways)
    return Batch.deal(rules, cards).select(possible), ways[possible] / perm(pack, needed)


def enumerate_strategy(rules, players, chance):
    """`chance(history)` gives the chances of swapping, by gave and holds.

    Returns each position's chance of paying, and for each history that occurs the chance of each
    situation, then that of it and paying after a keep, and after a swap.
    """
    stakes = {}

    def risks(batch, weights, history):
        """By position and deal."""
        if batch.over:
            return batch.pays().astype(float)
        swap = chance(history)[batch.gave, batch.card] * batch.acting
        after = np.zeros((2, players, batch.size))
        for move, share in enumerate([1 - swap, swap]):
            played = batch.play(bool(move))
            for index, letter in enumerate(LETTERS):
                deals = np.flatnonzero((played.history[-1] == index) & (batch.acting | (not move)))
                if len(deals):
                    onward = (weights * share)[deals]
                    after[move][:, deals] = risks(played.select(deals), onward, history + letter)
        cells = batch.gave.astype(int) * 14 + batch.card
        parts = (1, *after[:, batch.position])
        counted = [np.bincount(cells, weights * batch.acting * part, 14 * 14) for part in parts]
        stakes[history] = np.reshape(counted, (3, 14, 14))
        return (1 - swap) * after[0] + swap * after[1]

    batch, weights = every_deal(rules, players)
    return risks(batch, weights, "") @ weights, stakes


def gains(stakes, chance):
    """What each position with a turn saves by its best response."""
    saved = np.zeros(1 + max(map(len, stakes)))
    for history, (_, keep, swap) in stakes.items():
        risk = keep + chance(history) * (swap - keep)
        saved[len(history)] += (risk - np.minimum(keep, swap)).sum()
    return saved


def house_rules():
    """Every mix of the options that bear on who pays."""
    options = {
        "dealer_cards": (1, 3),
        "dealer_turn": ("never", "always", "after-ace"),
        "king": ("called", "plain"),
        "talon_king_blocks": (True, False),
    }
    ties = [("all", "void"), ("all", "split"), ("first", "void"), ("last", "void")]
    return [
        {**dict(zip(options, values, strict=True)), "ties": tie, "all_tied": all_tied}
        for *values, (tie, all_tied) in product(*options.values(), ties)
    ]
