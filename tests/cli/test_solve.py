"""`coucou solve` as it is typed."""

import json
import os
import re
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import pexpect
import pytest

from coucou.analysis import sampled
from coucou.bots.strategy import SIDE
from coucou.game.cards import RANK_BY_SYMBOL
from coucou.game.rules import Rules
from tests.support.enumeration import enumerate_strategy, gains
from tests.support.odds import variant


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    """The command sets a variable, which other tests should not inherit."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


def assert_is_an_equilibrium(solution, rules, players):
    """Using nothing but the printed rows, as an outside check would."""
    chances = defaultdict(lambda: np.zeros((SIDE, SIDE)))
    rows = []
    for row in solution["strategy"]:
        assert list(row) == ["history", "holds", "gave", "swap"]
        cell = RANK_BY_SYMBOL[row["gave"]] if row["gave"] else 0, RANK_BY_SYMBOL[row["holds"]]
        chances[row["history"]][cell] = row["swap"]
        rows.append((row["history"], *cell))

    lose, stakes = enumerate_strategy(rules, players, chances.__getitem__)
    assert solution["method"] == "exact"
    assert solution["lose"] == pytest.approx(lose, abs=1e-12)
    assert solution["nash_conv"] == pytest.approx(gains(stakes, chances.get).sum(), abs=1e-12)
    assert solution["nash_conv"] < 1e-6

    _, at_random = enumerate_strategy(rules, players, lambda _: np.full((SIDE, SIDE), 0.5))
    allowed = [(h, *cell) for h, (reach, *_) in at_random.items() for cell in np.argwhere(reach)]
    assert sorted(rows) == sorted(allowed)


@pytest.mark.parametrize(
    ("name", "pack", "players"),
    [("le-her", 52, 2), ("coucou", 32, 3), ("as-qui-court", 32, 4), ("ranter-go-round", 32, 4)],
)
def test_the_json_is_an_equilibrium_with_a_row_for_every_situation(coucou, name, pack, players):
    ran = coucou("solve", "--rules", name, "--players", players, "--pack", pack, "--json")
    assert (ran.status, ran.err) == (0, "")
    assert_is_an_equilibrium(json.loads(ran.out), variant(name, pack), players)


def test_house_rules_are_solved_and_ignoring_the_discards_is_owned_up_to(coucou, tmp_path):
    (tmp_path / "ours.toml").write_text('name = "coucou"\ndealer_turn = "always"\nties = "last"\n')
    words = "solve", "--rules", "ours.toml", "--players", 3
    solution = json.loads(coucou(*words, "--json").out)
    assert_is_an_equilibrium(solution, Rules(dealer_turn="always", ties="last"), 3)
    assert "discards are ignored" in solution["notes"][-1]
    assert "discards are ignored" in coucou(*words).out


def test_the_documented_command_prints_the_documented_chart(coucou):
    page = (Path(__file__).parents[2] / "docs" / "strategy.md").read_text("utf-8")
    command, shown = re.search(
        r"```console\n\$ coucou (.*?)\n(.*?)\.\.\.\n```", page, re.S
    ).groups()
    assert coucou(*command.split()).out.startswith(shown)


def test_nobody_is_on_their_last_chip(coucou):
    words = "solve", "--rules", "chase-the-ace", "--players", 2, "--json"
    assert coucou(*words, "--chips", 1).out == coucou(*words).out


def test_a_large_table_is_sampled_and_its_figure_called_a_lower_bound(coucou, monkeypatch):
    monkeypatch.setattr(sampled, "solve", partial(sampled.solve, batches=4))
    solution = json.loads(coucou("solve", "--players", 8, "--json").out)
    assert solution["method"] == "sampled"
    assert len(solution["lose"]) == len(solution["stderr"]) == 8
    assert solution["gain_interval"][0] < solution["gain"] < solution["gain_interval"][1]
    assert "nash_conv" not in solution
    printed = coucou("solve", "--players", 8).out
    assert "95% confidence interval" in printed
    assert "lower bound" in printed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--players 1", "2 to 20 players, not 1"),
        ("--players 21", "2 to 20 players, not 21"),
        ("--players 3 --rules le-her", "2 players, not 3"),
        ("--players five", "integer"),
        ("--players 5 --pack 40", "pack must be"),
        ("--players 5 --rules cocou", "unknown variant"),
        ("", "--players"),
    ],
)
def test_a_mistake_gets_one_plain_message(coucou, words, cause):
    status, out, err = coucou("solve", "--json", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_terminal_gets_a_progress_bar_and_a_chart_in_colour():
    environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
    words = ["-m", "coucou", "solve", "--players", "5"]
    shown = pexpect.spawn(sys.executable, words, env=environment, timeout=120).read().decode()
    assert "Solving" in shown
    assert "\x1b[97;41m s " in shown
    assert "\x1b[97;44m k " in shown
