"""The solver for large tables: repeated best responses, on sampled deals and an outline of the
history."""

import numpy as np

from coucou.analysis.batch import Flags
from coucou.analysis.contexts import Contexts, as_chances, as_numbers, as_strategy, in_outline
from coucou.analysis.exact import Advance
from coucou.analysis.judge import judge
from coucou.analysis.multisets import Floats
from coucou.analysis.rollouts import Rollouts, leaning
from coucou.bots.simple import casual_limit
from coucou.bots.strategy import SIDE, SLIP, Table
from coucou.bots.terms import Terms
from coucou.game.rules import Rules

BATCHES = 60
"""For each of the four steps: learning, measuring the risks, training the judge, scoring it."""

_ROUNDS = 10
_MEMORY = 0.8
"""What is kept of the evidence from one round to the next. It damps cycles of best responses."""
_PRIOR_WEIGHT = 10


def solve(
    rules: Rules, players: int, batches: int = BATCHES, advance: Advance = lambda done: None
) -> Table:
    """The same rules and size always give the same table."""
    contexts = Contexts(Terms.of(rules, rules.pack_for(players), players), in_outline)
    learning, measuring, judging = np.random.default_rng(players).spawn(3)
    swaps = learn(contexts, Rollouts(rules, contexts, learning, SLIP), batches, advance)
    rollouts = Rollouts(rules, contexts, measuring)
    paid, visits = zip(*(rollouts.outcomes(swaps) for _ in range(batches)), strict=True)
    advance(0.5)
    verdict = judge(rules, contexts, swaps, judging, batches)
    advance(1)
    swap = swaps.astype(float)
    return Table(
        terms=contexts.terms,
        method="sampled",
        lose=tuple(np.mean(paid, axis=0).tolist()),
        gain=verdict.gain,
        margin=verdict.margin,
        following=as_numbers(contexts.following),
        swap=as_strategy(swap),
        usual_swap=as_chances(contexts.usual(swap, np.mean(visits, axis=0)[:, None, None])),
        keep_risk=as_numbers([]),
        swap_risk=as_numbers([]),
    )


def learn(contexts: Contexts, rollouts: Rollouts, batches: int, advance: Advance) -> Flags:
    evidence = np.zeros((2, *contexts.has_turn.shape))
    # Each round is longer than the last: the early ones only have to find the neighbourhood.
    shares = np.arange(1, _ROUNDS + 1) / sum(range(_ROUNDS + 1))
    for share, done in zip(shares, shares.cumsum(), strict=True):
        swaps = _best_limits(contexts, evidence)
        latest = rollouts.evidence(swaps, contexts.may_choose, max(1, round(share * batches)))
        evidence = _MEMORY * evidence + latest
        advance(0.4 * done)
    return _best_limits(contexts, evidence)


def _best_limits(contexts: Contexts, evidence: Floats) -> Flags:
    """For each context and card given, swap under the rank that would have saved the most.

    Where the evidence is thin, lean on the context, then on the position, then on `casual`.
    """
    holds = np.arange(SIDE)
    prior = np.where(holds < casual_limit(contexts.terms.pack, contexts.terms.players), 0.5, -0.5)
    in_context = evidence.sum(axis=2, keepdims=True)
    at_position = np.array([contexts.by_position(side)[contexts.positions] for side in in_context])
    for pooled in (at_position, in_context):
        prior = leaning(pooled, prior, _PRIOR_WEIGHT)
    saved = (evidence[0] - evidence[1] + _PRIOR_WEIGHT * prior) * contexts.may_choose
    highest_swapped = saved.cumsum(axis=2).argmax(axis=2, keepdims=True)
    swaps: Flags = (holds <= highest_swapped) & contexts.may_choose | contexts.must_swap
    return swaps
