"""Sampled deals, each played again with one move changed, to see which move would have paid."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from coucou.analysis.batch import LETTERS, Batch, Bytes, Flags
from coucou.analysis.contexts import Contexts
from coucou.analysis.multisets import Floats, Indices
from coucou.bots.strategy import CELLS, OUTCOMES, SIDE

DEALS_A_BATCH = 50_000
STEPS = 255
"""A chance of swapping is played as a whole number of these, so that a byte can decide it."""

_Numbers = NDArray[np.int32]


class _Turn(Struct, frozen=True, eq=False):
    batch: Batch
    context: _Numbers
    cell: _Numbers
    swap: Flags


class Rollouts:
    """Fresh batches of deals, played by `swap`: the chances by context, gave and holds."""

    def __init__(self, contexts: Contexts, random: np.random.Generator) -> None:
        self._terms, self._random = contexts.terms, random
        by_letter = contexts.following[:, [OUTCOMES[letter] for letter in LETTERS]]
        self._following = by_letter.astype(np.int32)

    def outcomes(self, swap: Floats) -> tuple[Floats, Floats]:
        """How often each position pays, and each context comes up."""
        turns, end, _ = self._deal(_in_steps(swap))
        visits = np.bincount(np.concatenate([t.context for t in turns]), minlength=len(swap))
        paid = np.array([np.count_nonzero(row) for row in end.pays()])
        return paid / DEALS_A_BATCH, visits / DEALS_A_BATCH

    def evidence(self, swap: Floats, wanted: Flags) -> Floats:
        """In each wanted situation, how often only a swap avoided paying, then only a keep."""
        counts = np.bincount(next(self.verdicts(swap, wanted)), minlength=2 * swap.size)
        return counts.reshape(2, *swap.shape).astype(float)

    def verdicts(self, swap: Floats, wanted: Flags) -> Iterator[Indices]:
        """Batch after batch, each count of `evidence` as an index into that array, flattened."""
        steps = _in_steps(swap)
        while True:
            yield self._verdicts(steps, wanted)

    def _verdicts(self, steps: Bytes, wanted: Flags) -> Indices:
        turns, end, dice = self._deal(steps)
        pays = end.pays()
        highest_at_risk = _second_lowest(turns[0].batch)
        verdicts = []
        for position, turn in enumerate(turns):
            other = turn.batch.play(~turn.swap)
            deals = np.flatnonzero(pays[position] | (other.hands[position] <= highest_at_risk))
            deals = deals[wanted.take(turn.cell[deals])]
            branch = other.select(deals)
            context = self._next_context(turn.context[deals], branch)
            later_dice = dice[position + 1 :].take(deals, axis=1)
            _, other_end = self._play(steps, branch, context, later_dice)
            paid = pays[position, deals]
            keep_was_better = paid == turn.swap[deals]
            cells = turn.cell[deals] + keep_was_better * steps.size
            verdicts.append(cells[paid != other_end.pays()[position]])
            highest_at_risk = np.minimum(highest_at_risk, end.hands[position])
        return np.concatenate(verdicts)

    def _deal(self, steps: Bytes) -> tuple[list[_Turn], Batch, Bytes]:
        terms, random = self._terms, self._random
        batch = Batch.shuffled(terms.rules, terms.pack, terms.players, DEALS_A_BATCH, random)
        # Thrown in advance, so that a deal played again has the same ones.
        dice = random.integers(STEPS, size=(terms.turns, DEALS_A_BATCH), dtype=np.uint8)
        return *self._play(steps, batch, np.zeros(DEALS_A_BATCH, np.int32), dice), dice

    def _play(
        self, steps: Bytes, batch: Batch, context: _Numbers, dice: Bytes
    ) -> tuple[list[_Turn], Batch]:
        turns = []
        for thrown in dice:
            cell = context * CELLS + (batch.gave * SIDE + batch.card)
            turns.append(_Turn(batch, context, cell, thrown < steps.take(cell)))
            batch = batch.play(turns[-1].swap)
            context = self._next_context(context, batch)
        return turns, batch

    def _next_context(self, context: _Numbers, played: Batch) -> _Numbers:
        return self._following.take(context * len(LETTERS) + played.history[-1])


def _in_steps(swap: Floats) -> Bytes:
    return np.rint(swap * STEPS).astype(np.uint8)


def _second_lowest(batch: Batch) -> Bytes:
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
