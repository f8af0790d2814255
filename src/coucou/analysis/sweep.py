"""Exact values for a strategy, by a sweep down the tree of public histories and back.

The cards of the players who have finished matter only as a multiset. Going down, a *flow* is the
chance that the players make this history, summed over the orders of that multiset. Coming back,
a *value* is the chance of the cards and of an event. Their product is a probability.

Of the finished players only the holder of the lowest card can still pay, so one value serves
them all: the chance that the later cards leave that player paying.

In the notes on axes, `x` is the card held, `g` the card given and `m` the multiset, which leaves
out any card given. `r` is who pays: the previous player, or the lowest before that one.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from msgspec import Struct

from coucou.analysis.contexts import Contexts
from coucou.analysis.endings import DEALER_PAYS, LOWEST_PAYS, MOVER_PAYS, REACHED, Endings
from coucou.analysis.multisets import Floats, Indices, Multisets, multisets_up_to
from coucou.bots.strategy import SIDE
from coucou.bots.terms import Terms

REACH, KEEP, SWAP, DEALER_KEEP, DEALER_SWAP = STAKES = range(5)
"""The stakes of a situation: its chance, then that of it and the mover's paying after each move.
At the last turn the same follows for a dealer who has no turn."""

Improve = Callable[[int, slice, Floats], bool]
"""Given a context, its rows in use and their stakes, it may change the strategy there. It returns
whether it wants to see them again even if they stay the same."""


class _Prospects(Struct, frozen=True, eq=False):
    """All that lies ahead of a position, for any flow into it and any strategy of its own."""

    stakes: Floats
    """By stake, then `xgm`."""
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
        self.roles: Floats = np.array([undercuts, clears], float)
        """`rxm`: whether ending with this card makes one the lowest, and whether it spares one."""
        self.given = self.plus[: len(ranks) - terms.king_refuses]

    def finish(self, flow: Floats) -> Floats:
        """`xm` to `m`: the card held joins the multiset."""
        return np.bincount(self.plus.ravel(), flow.ravel(), self.size).astype(float, copy=False)

    def give(self, flow: Floats) -> Floats:
        """`xgm` to `xm`: the card given joins the multiset."""
        merged = np.bincount(self._targets, flow.ravel(), len(flow) * self.size)
        return merged.reshape(len(flow), -1).astype(float, copy=False)

    @cached_property
    def _targets(self) -> Indices:
        return (np.arange(len(self.plus))[:, None, None] * self.size + self.given).ravel()


class Sweep:
    """The contexts must be whole histories, and their arrays are what goes in and comes out.

    Inside, and in `run`, the arrays are *narrow*: they have only the ranks of the pack.
    """

    def __init__(self, contexts: Contexts) -> None:
        self._terms = terms = contexts.terms
        self._histories, self._following = contexts.histories, contexts.following.tolist()
        self._cells = np.ix_(range(len(self._histories)), (0, *terms.ranks), terms.ranks)
        sets = multisets_up_to(terms.turns + 1, len(terms.ranks))
        self._places = [_Place(terms, *sets[size : size + 2]) for size in range(terms.turns)]
        self._givable = len(self._places[0].given)
        self._only_king = np.eye(len(terms.ranks))[-1, :, None]

        endings = Endings(terms, sets)
        own = endings.own()[:, :, :, None]
        self._last = {"k": self._ending(own), "r": self._ending(own * self._only_king[:, None])}
        if terms.turns > 1:
            self._last["s"] = self._ending(endings.passed(self._givable))

        self._earlier = self._later = self.narrow(np.zeros(contexts.has_turn.shape))
        self._stakes = np.zeros((len(STAKES), *self._later.shape))
        self._improve: Improve | None = None
        self._moved = np.zeros(len(self._histories), bool)
        self._settled: dict[int, Floats] = {}
        """The values of the contexts from which on nothing has to be improved."""

    def narrow(self, cells: Floats) -> Floats:
        return cells[self._cells]

    def widen(self, cells: Floats) -> Floats:
        wide = np.zeros((len(cells), SIDE, SIDE))
        wide[self._cells] = cells
        return wide

    def stakes(self, earlier: Floats, later: Floats) -> Floats:
        """Of every situation, if those before it play by `earlier` and those after by `later`."""
        return np.array([self.widen(s) for s in self.run(self.narrow(earlier), self.narrow(later))])

    def run(self, earlier: Floats, later: Floats, improve: Improve | None = None) -> Floats:
        """As `stakes`. Runs in a row with one `improve` skip the branches that have settled."""
        if improve is None or improve != self._improve:
            self._settled.clear()
        self._moved = np.any(earlier != self._earlier, axis=(1, 2))
        self._earlier, self._later, self._improve = earlier, later, improve
        self._visit(0, np.ones(1), flow_moved=False)
        return self._stakes

    def _visit(self, context: int, flow: Floats, flow_moved: bool) -> Floats:
        """The flow is `xm` after a swap and the values are `rxm`. Otherwise both are `m`."""
        if context in self._settled and not flow_moved:
            return self._settled[context]
        history = self._histories[context]
        kind = history[-1:].replace("-", "k") or "k"
        rows = slice(1, 1 + self._givable) if kind == "s" else slice(1)
        if len(history) == len(self._places) - 1:
            prospects, restless = self._last[kind], False
        else:
            keeps, asks = self._flows_on(context, kind, flow, self._earlier[context, rows].T)
            onward_moved = flow_moved or self._moved[context]
            prospects = self._look_ahead(context, kind, keeps, asks, onward_moved)
            # The eldest's context, 0, also stands for a letter that cannot come next.
            restless = any(
                next_ not in self._settled for next_ in self._following[context] if next_
            )

        stakes = self._stakes[: len(prospects.stakes), context, rows]
        if kind == "s":
            stakes[:] = (prospects.stakes @ flow[..., None])[..., 0].transpose(0, 2, 1)
        else:
            stakes[:, 0] = prospects.stakes[:, :, 0] @ flow
        if self._improve and kind != "r":
            restless |= self._improve(context, rows, stakes)

        swap = self._later[context, rows]
        if kind == "s":
            values: Floats = prospects.if_kept + (swap.T[:, None] @ prospects.if_swapped)[:, :, 0]
        else:
            values = prospects.if_kept + swap[0] @ prospects.if_swapped
        self._settled.pop(context, None)
        if not restless:
            self._settled[context] = values
        return values

    def _flows_on(self, context: int, kind: str, flow: Floats, swap: Floats) -> list[Floats]:
        """`xm`, after a keep and after a swap."""
        if kind == "s":
            give = self._places[len(self._histories[context]) - 1].give
            return [give(flow[:, None] * chance[..., None]) for chance in (1 - swap, swap)]
        return [(self._only_king if kind == "r" else 1 - swap) * flow, swap * flow]

    def _look_ahead(
        self, context: int, kind: str, keeps: Floats, asks: Floats, moved: bool
    ) -> _Prospects:
        position = len(self._histories[context])
        place = self._places[position]
        after_keep, after_swap, after_refusal = self._following[context]

        def finishing(following: int, flow: Floats) -> Floats:
            values = self._visit(following, place.finish(flow), moved)
            return place.roles * values.take(place.plus)

        # The three stakes, then the values after a keep and after a swap.
        ahead = np.zeros((5, *keeps.shape))
        ahead[REACH] = place.chance
        ahead[KEEP::2] = finishing(after_keep, keeps)
        if kind == "r":
            ahead *= self._only_king
        else:
            ahead[SWAP::2] = self._visit(after_swap, asks, moved)
            if self._terms.king_refuses:
                ahead[SWAP::2] += finishing(after_refusal, asks)
        if kind == "s":
            ahead = ahead.take(self._places[position - 1].given, axis=2)
        else:
            ahead = ahead[:, :, None]
        return self._prospects(position, ahead[:3], *ahead[3:])

    def _ending(self, events: Floats) -> _Prospects:
        stakes = [events[REACHED, :1], events[MOVER_PAYS]]
        if self._terms.dealer_turn == "never":
            stakes.append(events[DEALER_PAYS])
        return self._prospects(len(self._places) - 1, np.concatenate(stakes), *events[LOWEST_PAYS])

    def _prospects(
        self, position: int, stakes: Floats, kept: Floats, swapped: Floats
    ) -> _Prospects:
        """`kept` and `swapped` are `xgm`: the values for the lowest of all the earlier players."""
        if kept.shape[1] == 1:
            return _Prospects(stakes, kept[:, 0].sum(axis=0), (swapped - kept)[:, 0])
        roles = self._places[position - 1].roles[:, : self._givable]
        if_kept = np.einsum("rgm,xgm->rxm", roles, kept)
        return _Prospects(stakes, if_kept, roles[:, None] * (swapped - kept))
