from statistics import mean

import pytest

import coucou
from coucou.game.variants import VARIANTS, with_house_rules
from coucou.pace import Pace
from coucou.table import length

COUCOU = VARIANTS["coucou"]


@pytest.mark.parametrize(
    ("variant", "players", "chips"),
    [
        ("coucou", 5, 5),
        ("coucou", 14, 5),
        ("coucou", 20, 1),
        ("as-qui-court", 8, 2),
        ("ranter-go-round", 10, 3),
        ("chase-the-ace", 3, 10),
    ],
)
def test_the_curve_follows_real_games(variant, players, chips):
    bot, deals, turns = coucou.bot("casual"), [], []
    for seed in range(20):
        game = coucou.Game(players, variant, seed=seed, chips=chips)
        turns.append(0)
        while not game.over:
            game.play(bot(game.view()))
            turns[-1] += 1
        deals.append(game.record().count("losers"))
    expected = length.expected_size(with_house_rules(VARIANTS[variant], {"chips": chips}), players)
    assert expected == pytest.approx((mean(deals), mean(turns)), rel=0.15)


def test_fourteen_people_with_five_chips_take_about_45_minutes():
    assert length.minutes(COUCOU, Pace.RELAXED, people=14, bots=0) == pytest.approx(45, abs=2)


def test_bots_and_a_brisk_pace_shorten_a_game():
    relaxed = length.minutes(COUCOU, Pace.RELAXED, people=14, bots=0)
    assert length.minutes(COUCOU, Pace.BRISK, people=14, bots=0) < relaxed
    assert length.minutes(COUCOU, Pace.RELAXED, people=7, bots=7) < relaxed


def test_a_long_game_gets_the_most_chips_that_keep_it_short():
    assert length.suggested_chips(COUCOU, Pace.RELAXED, people=6, bots=0) is None
    assert length.suggested_chips(COUCOU, Pace.RELAXED, people=20, bots=0) == 2
