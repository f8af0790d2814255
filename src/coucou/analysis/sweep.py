"""Exact values for a strategy, by a sweep down the tree of public histories and back.

The cards of the players who have finished matter only as a multiset. Going down, a *flow* is the
chance that the players make this history, summed over the orders of that multiset. Coming back,
a *value* is the chance of the cards and of an event. Their product is a probability.

Of the finished players only the holder of the lowest card can still pay, so one value serves
them all: the chance that the later cards leave that player paying.

In the notes on axes, `x` is the card held, `g` the card given and `m` the multiset.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from msgspec import Struct

from coucou.analysis.contexts import Contexts
from coucou.analysis.endings import DEALER_PAYS, LOWEST_PAYS, MOVER_PAYS, REACHED, Endings
from coucou.analysis.multisets import Floats, Multisets, multisets_up_to
from coucou.bots.strategy import SIDE
from coucou.bots.terms import Terms

REACH, KEEP, SWAP, DEALER_KEEP, DEALER_SWAP = STAKES = range(5)
"""The stakes of a situation: its chance, then that of it and the mover's paying after each move.
At the last turn the same follows for a dealer who has no turn."""

Improve = Callable[[int, slice, Floats], None]
"""Given a context, its rows in use and their stakes, it may change the strategy there."""


class _Prospects(Struct, frozen=True, eq=False):
    """All that lies ahead of a position, for any flow into it and any strategy of its own."""

    stakes: Floats
    """By stake, then `xgm`. The multiset leaves out the card given."""
    if_kept: Floats
    """The values that the previous position wants, if this one always keeps."""
    if_swapped: Floats
    """What swapping adds to them."""


class _Place:
    """What is the same for all the histories of one position."""

    def __init__(self, terms: Terms, earlier: Multisets, with_held: Multisets) -> None:
        ranks = np.arange(len(terms.ranks))[:, None]
        self.plus = np.ascontiguousarray(earlier.plus.T)
        self.size = len(with_held.chance)
        self.chance = with_held.chance[self.plus]
        undercuts = ranks + (terms.ties == "first") <= earlier.lowest
        clears = ranks >= earlier.lowest + (terms.ties == "last")
        self.roles = np.array([undercuts, clears], float)
        """`xm`: whether ending with this card makes one the lowest, and whether it spares one."""
        self.given = self.plus[: len(ranks) - terms.king_refuses]

    def finish(self, flow: Floats) -> Floats:
        """`xm` to `m`: the card held joins the multiset."""
        return np.bincount(self.plus.ravel(), flow.ravel(), self.size).astype(float, copy=False)

    def give(self, flow: Floats) -> Floats:
        """`xgm` to `xm`: the card given joins the multiset."""
        merged = np.bincount(self._targets, flow.ravel(), len(flow) * self.size)
        return merged.reshape(len(flow), -1).astype(float, copy=False)

    @cached_property
    def _targets(self) -> np.ndarray:
        return (np.arange(len(self.plus))[:, None, None] * self.size + self.given).ravel()


class Sweep:
    """Its arrays are by context, the card given (first of all, none) and the card held."""

    def __init__(self, contexts: Contexts) -> None:
        """The contexts must be whole histories."""
        self._terms = terms = contexts.terms
        self._histories, self._following = contexts.histories, contexts.following.tolist()
        self._cells = np.ix_(range(len(self._histories)), (0, *terms.ranks), terms.ranks)
        sets = multisets_up_to(terms.turns + 1, len(terms.ranks))
        self._places = [_Place(terms, *sets[size : size + 2]) for size in range(terms.turns)]
        self._givable = len(self._places[0].given)
        self._only_king = np.eye(len(terms.ranks))[-1, :, None]

        endings, last = Endings(terms, sets), terms.turns - 1
        own = endings.own()[:, :, :, None]
        self._last = {
            "k": self._ending(last, own),
            "r": self._ending(last, own * self._only_king[:, None]),
        }
        if last:
            self._last["s"] = self._ending(last, endings.passed()[:, :, :, : self._givable])

    def narrow(self, cells):
        return cells[self._cells]

    def widen(self, cells):
        wide = np.zeros((len(cells), SIDE, SIDE))
        wide[self._cells] = cells
        return wide

    def stakes(self, earlier, later):
        return np.array([self.widen(s) for s in self.run(self.narrow(earlier), self.narrow(later))])

    def run(self, earlier: Floats, later: Floats, improve: Improve | None = None) -> Floats:
        self._earlier, self._later, self._improve = earlier, later, improve
        self._stakes = np.zeros((len(STAKES), *later.shape))
        self._visit(0, np.ones(1))
        return self._stakes

    def _visit(self, context: int, flow: Floats) -> Floats:
        history = self._histories[context]
        position, kind = len(history), history[-1:].replace("-", "k") or "k"
        rows = slice(1, 1 + self._givable) if kind == "s" else slice(1)
        if position == len(self._places) - 1:
            prospects = self._last[kind]
        else:
            prospects = self._look_ahead(context, kind, flow, self._earlier[context, rows].T)
        stakes = self._stakes[: len(prospects.stakes), context, rows]
        if kind == "s":
            stakes[:] = (prospects.stakes @ flow[..., None])[..., 0].transpose(0, 2, 1)
        else:
            stakes[:, 0] = prospects.stakes[:, :, 0] @ flow
        if self._improve and kind != "r":
            self._improve(context, rows, stakes)
        swap = self._later[context, rows]
        if kind == "s":
            return prospects.if_kept + (swap.T[:, None] @ prospects.if_swapped)[:, :, 0]
        return prospects.if_kept + swap[0] @ prospects.if_swapped

    def _look_ahead(self, context, kind, flow, swap):
        position = len(self._histories[context])
        place = self._places[position]
        after_keep, after_swap, after_refusal = self._following[context]
        if kind == "s":
            give = self._places[position - 1].give
            asks, keeps = (give(flow[:, None] * chance[..., None]) for chance in (swap, 1 - swap))
        else:
            asks, keeps = swap * flow, (self._only_king if kind == "r" else 1 - swap) * flow
        values = np.zeros((5, *keeps.shape))
        values[0] = place.chance
        values[1::2] = place.roles * self._visit(after_keep, place.finish(keeps)).take(place.plus)
        if kind == "r":
            values *= self._only_king
        else:
            values[2::2] = self._visit(after_swap, asks)
            if self._terms.king_refuses:
                values[2::2] += place.roles * self._visit(after_refusal, place.finish(asks)).take(
                    place.plus
                )
        values = (
            values.take(self._places[position - 1].given, axis=2)
            if kind == "s"
            else values[:, :, None]
        )
        return self._prospects(position, values[:3], *values[3:])

    def _ending(self, position, events):
        stakes = [events[REACHED, :1], events[MOVER_PAYS]]
        if self._terms.dealer_turn == "never":
            stakes.append(events[DEALER_PAYS])
        return self._prospects(position, np.concatenate(stakes), *events[LOWEST_PAYS])

    def _prospects(self, position, stakes, kept, swapped):
        if kept.shape[1] == 1:
            return _Prospects(stakes, kept[:, 0].sum(axis=0), (swapped - kept)[:, 0])
        roles = self._places[position - 1].roles[:, : self._givable]
        return _Prospects(
            stakes, np.einsum("rgm,xgm->rxm", roles, kept), roles[:, None] * (swapped - kept)
        )
