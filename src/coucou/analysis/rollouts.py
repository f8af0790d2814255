"""Sampled deals, each played again with one move changed, to see which move would have paid."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from coucou.analysis.batch import LETTERS, Batch, Flags
from coucou.analysis.contexts import Contexts
from coucou.analysis.multisets import Floats, Indices
from coucou.bots.strategy import CELLS, OUTCOMES, SIDE
from coucou.game.rules import Rules

DEALS_A_BATCH = 50_000

_Numbers = NDArray[np.int32]


class _Turn(Struct, frozen=True, eq=False):
    batch: Batch
    context: _Numbers
    cell: _Numbers
    swap: Flags


class Rollouts:
    """Deals on which all follow a pure strategy, `swaps`, which is by context, gave and holds."""

    def __init__(
        self, rules: Rules, contexts: Contexts, random: np.random.Generator, slip: float = 0
    ) -> None:
        self._rules, self._terms, self._random, self._slip = rules, contexts.terms, random, slip
        by_letter = contexts.following[:, [OUTCOMES[letter] for letter in LETTERS]]
        self._following = by_letter.astype(np.int32)

    def outcomes(self, swaps: Flags) -> tuple[Floats, Floats]:
        """From one batch: how often each position pays, and each context comes up."""
        turns, end, _ = self._deal(swaps)
        visits = np.bincount(np.concatenate([t.context for t in turns]), minlength=len(swaps))
        paid = np.array([np.count_nonzero(row) for row in end.pays()])
        return paid / DEALS_A_BATCH, visits / DEALS_A_BATCH

    def evidence(self, swaps: Flags, wanted: Flags, batches: int) -> Floats:
        """In each wanted situation, how often only a swap avoided paying, then only a keep."""
        cells = np.concatenate([self.verdicts(swaps, wanted) for _ in range(batches)])
        return np.bincount(cells, minlength=2 * swaps.size).reshape(2, *swaps.shape).astype(float)

    def verdicts(self, swaps: Flags, wanted: Flags) -> Indices:
        """What one batch adds to `evidence`, as indices into that array when flattened."""
        turns, end, slips = self._deal(swaps)
        pays = end.pays()
        highest_at_risk = _second_lowest(turns[0].batch)
        verdicts = []
        for position, turn in enumerate(turns):
            other = turn.batch.play(~turn.swap)
            deals = np.flatnonzero(pays[position] | (other.hands[position] <= highest_at_risk))
            deals = deals[wanted.take(turn.cell[deals])]
            branch = other.select(deals)
            context = self._next_context(turn.context[deals], branch)
            _, other_end = self._play(swaps, branch, context, slips.take(deals, axis=1))
            paid = pays[position, deals]
            keep_was_better = paid == turn.swap[deals]
            cells = turn.cell[deals] + keep_was_better * swaps.size
            verdicts.append(cells[paid != other_end.pays()[position]])
            highest_at_risk = np.minimum(highest_at_risk, end.hands[position])
        return np.concatenate(verdicts)

    def _deal(self, swaps: Flags) -> tuple[list[_Turn], Batch, Flags]:
        terms, random = self._terms, self._random
        batch = Batch.shuffled(self._rules, terms.pack, terms.players, DEALS_A_BATCH, random)
        # Drawn in advance, so that a deal played again has the same ones.
        slips = np.zeros((terms.turns, DEALS_A_BATCH), bool)
        slips.put(random.integers(slips.size, size=round(slips.size * self._slip)), True)
        return *self._play(swaps, batch, np.zeros(DEALS_A_BATCH, np.int32), slips), slips

    def _play(
        self, swaps: Flags, batch: Batch, context: _Numbers, slips: Flags
    ) -> tuple[list[_Turn], Batch]:
        turns = []
        while not batch.over:
            cell = context * CELLS + (batch.gave * SIDE + batch.card)
            turns.append(_Turn(batch, context, cell, swaps.take(cell) ^ slips[batch.position]))
            batch = batch.play(turns[-1].swap)
            context = self._next_context(context, batch)
        return turns, batch

    def _next_context(self, context: _Numbers, played: Batch) -> _Numbers:
        return self._following.take(context * len(LETTERS) + played.history[-1])


def _second_lowest(batch: Batch) -> NDArray[np.uint8]:
    """Only one card can leave by the talon, so any card above this one is safe."""
    lowest = second = np.full(batch.size, SIDE, np.uint8)
    for card in batch.hands:
        lowest, second = np.minimum(lowest, card), np.minimum(second, np.maximum(lowest, card))
    return second


def leaning(evidence: Floats, prior: Floats, weight: float) -> Floats:
    """From -1 for a keep to 1 for a swap. The prior counts as `weight` verdicts."""
    for_swap, for_keep = evidence
    lean: Floats = (for_swap - for_keep + weight * prior) / (for_swap + for_keep + weight)
    return lean
