"""How much a position could gain against a strategy, when the table is too large to say exactly.

The judge learns a best response on one sample and is scored on another. It is a real way to
play, so what it gains is a lower bound on what the best way would gain.
"""

from statistics import NormalDist

import numpy as np
from msgspec import Struct

from coucou.analysis.batch import Flags
from coucou.analysis.contexts import Contexts, in_detail, in_outline
from coucou.analysis.rollouts import DEALS_A_BATCH, Rollouts, leaning
from coucou.game.rules import Rules

_PRIOR_WEIGHT = 60
_TRUST = 0.2
"""How far the judge leans to the strategy's own move where it has no evidence."""


class Verdict(Struct, frozen=True):
    gain: float
    """On average over the positions that have a turn."""
    margin: float
    """Half the width of the 95% confidence interval."""


def judge(
    rules: Rules, contexts: Contexts, swaps: Flags, random: np.random.Generator, batches: int
) -> Verdict:
    """Judge a pure strategy that remembers at most the outline, on twice `batches` batches."""
    terms = contexts.terms
    outline, detail = Contexts(terms, in_outline), Contexts(terms, in_detail)
    swaps, coarse = swaps[contexts.within(detail)], outline.within(detail)
    rollouts = Rollouts(rules, detail, random)

    evidence = rollouts.evidence(swaps, detail.has_turn, batches)
    pooled = np.zeros((2, *outline.has_turn.shape))
    np.add.at(pooled, (slice(None), coarse), evidence)
    prior = leaning(pooled[:, coarse], np.where(swaps, _TRUST, -_TRUST), _PRIOR_WEIGHT)
    differs = ((leaning(evidence, prior, _PRIOR_WEIGHT) > 0) != swaps) & detail.has_turn

    # A verdict counts for the judge if the move that it favours is not the strategy's.
    for_swap = np.where(swaps, -1, 1).astype(np.int8)
    worth = np.array([for_swap, -for_swap])
    won = [worth.take(rollouts.verdicts(swaps, differs)).sum() for _ in range(batches)]
    gains = np.array(won) / (DEALS_A_BATCH * terms.turns)
    error = gains.std(ddof=1) / np.sqrt(batches)
    return Verdict(float(gains.mean()), float(NormalDist().inv_cdf(0.975) * error))
