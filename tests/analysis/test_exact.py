"""The exact solver, against published values and against playing out every deal."""

from fractions import Fraction

import numpy as np
import pytest

from coucou.analysis import exact
from coucou.analysis.contexts import Contexts, whole_history
from coucou.analysis.learner import Learner
from coucou.analysis.solve import caveats
from coucou.analysis.sweep import Sweep
from coucou.bots.strategy import CERTAIN, SIDE, SLIP
from coucou.bots.terms import Terms
from coucou.game.cards import RANK_BY_SYMBOL, Rank
from coucou.game.rules import Rules
from coucou.game.variants import VARIANTS
from tests.support.enumeration import enumerate_strategy, gains, house_rules
from tests.support.odds import ODDS, variant

LE_HER = ODDS["le-her"]


def whole(rules, players):
    return Contexts(Terms.of(rules, rules.pack_for(players), players), whole_history)


def by_history(contexts, swap):
    return dict(zip(contexts.histories, swap, strict=True)).__getitem__


def cells(numbers):
    return np.reshape(numbers, (-1, SIDE, SIDE)) / CERTAIN


def test_le_her_has_waldegraves_solution():
    table = exact.solve(VARIANTS["le-her"], 2)
    assert table.lose[1] == pytest.approx(Fraction(LE_HER["eldest_wins"]), abs=1e-7)
    seven, eight = LE_HER["eldest_swaps_seven"], LE_HER["dealer_swaps_eight_after_a_keep"]
    assert table.chance("", Rank.SEVEN) == pytest.approx(Fraction(seven), abs=1e-4)
    assert table.chance("k", Rank.EIGHT) == pytest.approx(Fraction(eight), abs=1e-4)


@pytest.mark.parametrize(("plans", "wins"), LE_HER["eldest_wins_out_of_5525"].items())
def test_le_her_has_the_published_table_of_pure_strategies(plans, wins):
    contexts = whole(VARIANTS["le-her"], 2)
    swap = cells(exact.solve(VARIANTS["le-her"], 2).swap)
    swap[0, 0, Rank.SEVEN] = plans.startswith("swaps")
    swap[contexts.histories.index("k"), 0, Rank.EIGHT] = "dealer swaps" in plans
    lose, _ = exact.measure(contexts, swap)
    assert lose[1] * 5525 == pytest.approx(wins)


@pytest.mark.parametrize("case", ODDS["fixed_bots"]["cases"], ids=lambda case: case["rules"])
def test_fixed_bots_have_the_known_risks(case):
    contexts = whole(variant(case["rules"], case["pack"]), case["players"])
    limit = RANK_BY_SYMBOL[case["bots"].removeprefix("below:")]
    lose, _ = exact.measure(contexts, contexts.swapping_below(limit))
    assert lose == pytest.approx(case["lose"], abs=1e-8)


@pytest.mark.parametrize("case", ODDS["equilibria"]["cases"], ids=lambda case: case["rules"])
def test_the_known_equilibria_are_found(case):
    table = exact.solve(variant(case["rules"], case["pack"]), case["players"])
    assert table.lose == pytest.approx(case["lose"], abs=1e-6)
    assert table.nash_conv < exact.TARGET


def assert_measured_as_enumerated(rules, players):
    contexts = whole(rules, players)
    swap = np.random.default_rng(0).random(contexts.has_turn.shape) * contexts.has_turn
    lose, stakes = enumerate_strategy(rules, players, by_history(contexts, swap))
    measured_lose, measured_gains = exact.measure(contexts, swap)
    assert measured_lose == pytest.approx(lose, abs=1e-12)
    assert measured_gains == pytest.approx(gains(stakes, by_history(contexts, swap)), abs=1e-12)
    occurs = np.array([stakes[history][0] > 0 for history in contexts.histories])
    assert (occurs == contexts.has_turn).all()


@pytest.mark.parametrize("house", house_rules(), ids=lambda house: str(list(house.values())))
def test_any_strategy_is_measured_rightly_under_any_house_rules(house):
    for players in (2, 3, 4) if house["dealer_cards"] == 1 else (2,):
        assert_measured_as_enumerated(Rules(pack=32, **house), players)


@pytest.mark.parametrize("house", [h for h in house_rules() if h["dealer_cards"] == 3][::7])
def test_so_it_is_with_a_player_between_the_eldest_and_a_three_card_dealer(house):
    assert_measured_as_enumerated(Rules(pack=32, **house), 3)


def test_the_solver_converges_under_any_house_rules():
    for house in house_rules():
        for pack, players in [(52, 2), (32, 4)]:
            assert exact.solve(Rules(pack=pack, **house), players).nash_conv < exact.TARGET, house


def test_the_risks_for_hints_allow_for_slips_by_the_earlier_players_only():
    rules = variant("chase-the-ace", 32)
    table, contexts = exact.solve(rules, 3), whole(rules, 3)
    swap = cells(table.swap) * contexts.has_turn
    for context, history in enumerate(contexts.histories):
        earlier = (contexts.positions < len(history))[:, None, None]
        played = np.where(earlier, contexts.slipping(swap, SLIP), swap)
        reach, *risks = enumerate_strategy(rules, 3, by_history(contexts, played))[1][history]
        for held, risk in zip((table.keep_risk, table.swap_risk), risks, strict=True):
            turn = contexts.has_turn[context]
            assert cells(held)[context][turn] == pytest.approx(risk[turn] / reach[turn], abs=1e-5)


def test_skipping_the_settled_branches_changes_no_stake():
    contexts = whole(variant("coucou", 52), 5)
    sweep, afresh = Sweep(contexts), Sweep(contexts)
    learner = Learner(sweep.narrow(contexts.must_swap), sweep.narrow(contexts.may_choose))
    visits = []

    def improve(context, rows, stakes):
        visits[-1] += 1
        return learner.improve(context, rows, stakes)

    for _ in range(12):
        visits.append(0)
        before = learner.swap.copy()
        stakes = sweep.run(before, learner.swap, improve)
        assert np.allclose(stakes, afresh.run(before, learner.swap), rtol=0, atol=1e-15)
    assert visits[-1] < visits[0]


def test_a_solver_that_stops_short_reports_the_figure_that_it_reached(monkeypatch):
    monkeypatch.setattr(exact, "_MOST_SWEEPS", 3)
    rules = VARIANTS["le-her"]
    table = exact.solve(rules, 2)
    chance = by_history(whole(rules, 2), cells(table.swap))
    _, stakes = enumerate_strategy(rules, 2, chance)
    assert table.nash_conv == pytest.approx(gains(stakes, chance).sum())
    assert table.nash_conv > 1e-5
    assert "stopped short" in caveats(table)[-1]


def test_progress_only_goes_forward_and_ends():
    told = []
    exact.solve(VARIANTS["le-her"], 2, advance=told.append)
    assert told == sorted(told)
    assert told[0] < 0.1
    assert told[-1] == 1
