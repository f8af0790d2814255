"""The sampled solver and its judge, at sizes where the exact solver can check them."""

from itertools import product

import numpy as np
import pytest

from coucou.analysis import exact, sampled
from coucou.analysis.contexts import Contexts, in_detail, in_outline, whole_history
from coucou.analysis.judge import judge
from coucou.analysis.rollouts import DEALS_A_BATCH, STEPS, Rollouts
from coucou.analysis.sweep import KEEP, SWAP, Sweep
from coucou.bots.strategy import OUTCOMES
from coucou.bots.terms import Terms
from coucou.game.cards import Rank
from coucou.game.rules import Rules
from coucou.game.variants import VARIANTS
from tests.support.odds import variant


@pytest.mark.parametrize(
    "rules",
    [
        VARIANTS["coucou"],
        VARIANTS["as-qui-court"],
        VARIANTS["ranter-go-round"],
        Rules(dealer_turn="always", ties="first"),
    ],
    ids=lambda rules: rules.name,
)
def test_the_evidence_for_a_swap_is_what_a_swap_saves(rules):
    contexts = Contexts(Terms.of(rules, 32, 4), whole_history)
    random = np.random.default_rng(0)
    swap = random.integers(STEPS + 1, size=contexts.has_turn.shape) / STEPS * contexts.has_turn
    rollouts = Rollouts(contexts, random)
    for_swap, for_keep = sum(rollouts.evidence(swap, contexts.has_turn) for _ in range(8))
    stakes = Sweep(contexts).stakes(swap, swap)
    expected = (stakes[KEEP] - stakes[SWAP]) * contexts.has_turn * 8 * DEALS_A_BATCH
    errors = (for_swap - for_keep - expected) / np.sqrt(for_swap + for_keep + 4)
    assert np.abs(errors).max() < 5


@pytest.mark.parametrize(("pack", "limit"), [(32, Rank.NINE), (52, Rank.FIVE)])
def test_the_judge_recovers_the_exact_gain_against_a_threshold_at_six_players(pack, limit):
    contexts = Contexts(Terms.of(Rules(), pack, 6), in_outline)
    swap = contexts.swapping_below(limit)
    whole = Contexts(contexts.terms, whole_history)
    true_gain = exact.measure(whole, whole.swapping_below(limit))[1].mean()
    verdict = judge(contexts, swap, np.random.default_rng(0), batches=30)
    assert verdict.gain == pytest.approx(true_gain, abs=2 * verdict.margin)
    assert verdict.margin < true_gain / 50


def test_a_sampled_strategy_is_close_to_equilibrium_and_its_figures_are_true():
    told = []
    table = sampled.solve(variant("coucou", 32), 6, batches=20, advance=told.append)
    whole = Contexts(table.terms, whole_history)
    lose, gains = exact.measure(whole, whole.playing_by(table))
    assert table.gain - table.margin < gains.mean() < 0.0005
    assert table.lose == pytest.approx(lose, abs=0.003)
    assert told == sorted(told)
    assert told[-1] == pytest.approx(1)


def test_the_same_rules_give_the_same_table():
    first, second = (sampled.solve(VARIANTS["as-qui-court"], 7, batches=4) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("summary", [in_outline, in_detail])
def test_a_context_holds_just_the_histories_with_its_summary(summary):
    contexts = Contexts(Terms.of(Rules(), 52, 10), summary)
    for letters in product(["k", "s", "r-"], repeat=6):
        history, context = "".join(letters)[:8], 0
        for letter in history:
            context = contexts.following[context, OUTCOMES[letter]]
        assert summary(contexts.histories[context]) == summary(history)


def test_the_judge_sees_more_than_the_strategy():
    terms = Terms.of(Rules(), 52, 12)
    outline, detail = Contexts(terms, in_outline), Contexts(terms, in_detail)
    coarse = outline.within(detail)
    seen = [in_outline(outline.histories[context]) for context in coarse]
    assert seen == [in_outline(history) for history in detail.histories]
    assert len(detail.histories) > 3 * len(outline.histories)
