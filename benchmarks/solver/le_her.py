"""Le Her to a NashConv of 1e-6: the exact solver against OpenSpiel's CFR+ and its LP."""

from itertools import product
from time import process_time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import sequence_form_lp

from coucou.analysis.batch import Batch
from coucou.game.cards import SUITS, Rank
from coucou.game.variants import VARIANTS

LE_HER = VARIANTS["le-her"]
TARGET = 1e-6
PACK = len(Rank) * len(SUITS)
CHECK_EVERY = 10


def openspiel_game() -> pyspiel.Game:
    """Le Her as a game tree, with ranks for cards and the talon's card folded into the leaves."""
    infosets: dict[tuple[int, ...], int] = {}
    leaves = iter(range(1, 10_000))

    def decision(player: int, *knows: int) -> str:
        key = (player, *knows)
        number = infosets.setdefault(key, 1 + sum(other[0] == player for other in infosets))
        return f'p "" {player} {number} "{key}" {{ "keep" "swap" }} 0'

    def leaf(eldest: int, dealer: int, *swaps: bool) -> str:
        payoff = 0.5 - _eldest_pays(eldest, dealer, swaps)
        return f't "" {next(leaves)} "" {{ {payoff:.15f} {-payoff:.15f} }}'

    hands = list(product(range(1, len(Rank) + 1), repeat=2))
    chances = " ".join(f'"{a} {b}" {4 * (4 - (a == b))}/{PACK * (PACK - 1)}' for a, b in hands)
    lines = ['EFG 2 R "Le Her" { "Eldest" "Dealer" } ""', f'c "" 1 "" {{ {chances} }} 0']
    for eldest, dealer in hands:
        lines.append(decision(1, eldest))
        for swap in (False, True):
            if swap and dealer == Rank.KING:
                lines.append(leaf(eldest, dealer, swap, False))
            else:
                lines.append(decision(2, eldest, dealer) if swap else decision(2, dealer))
                lines += [leaf(eldest, dealer, swap, draws) for draws in (False, True)]
    return pyspiel.load_efg_game("\n".join(lines))


def _eldest_pays(eldest: int, dealer: int, swaps: tuple[bool, ...]) -> float:
    talons = [int(rank) for rank in Rank for _ in SUITS]
    talons.remove(eldest)
    talons.remove(dealer)
    batch = Batch.deal(LE_HER, np.array([(eldest, dealer, top) for top in talons], np.uint8).T)
    for swap in swaps:
        batch = batch.play(swap)
    return float(batch.pays()[0].mean())


def cfr_plus(game: pyspiel.Game) -> tuple[float, float]:
    """The seconds spent iterating, with the checks left out, and the eldest's chance of paying."""
    solver = pyspiel.CFRPlusSolver(game)
    seconds = 0.0
    while True:
        start = process_time()
        for _ in range(CHECK_EVERY):
            solver.evaluate_and_update_policy()
        seconds += process_time() - start
        policy = solver.average_policy()
        if pyspiel.nash_conv(game, policy) <= TARGET:
            payoffs = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
            return seconds, 0.5 - payoffs[0]


def linear_program(game: pyspiel.Game) -> tuple[float, float]:
    start = process_time()
    payoff, *_ = sequence_form_lp.solve_zero_sum_game(game)
    return process_time() - start, 0.5 - float(payoff)
