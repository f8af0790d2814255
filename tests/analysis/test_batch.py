"""The array code against the engine, on the same cards and moves."""

import itertools
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from coucou.analysis.batch import LETTERS, NO_CARD, Batch, cards_needed, draw
from coucou.game import engine
from coucou.game.cards import PACKS, RANKS, Rank
from coucou.game.events import Move
from coucou.game.rules import OPTIONS, Rules
from coucou.game.variants import VARIANTS

# Few ranks, so that Kings, Aces and ties of the whole table all come up.
CROWDED = [card for card in PACKS[52] if card.rank in (Rank.ACE, Rank.NINE, Rank.KING)]
PLAY_OPTIONS = ("dealer_cards", "dealer_turn", "king", "talon_king_blocks", "ties", "all_tied")


def hold_to_engine(rules, players, cards, deals, chips=2):
    random = Random(players)
    rules = replace(rules, min_players=2, max_players=20, pack=52, chips=chips)
    packs = [random.sample(cards, cards_needed(rules, players)) for _ in range(deals)]
    start = engine.start(rules, players, first_dealer=players - 1)
    states = [engine.deal(start, pack)[0] for pack in packs]
    ranks = np.array([[card.rank for card in pack] for pack in packs], np.uint8).T
    batch = Batch.deal(rules, ranks, last_chips=np.full(deals, chips == 1))

    while not batch.over:
        swaps = [random.random() < 0.6 for _ in range(deals)]
        for n, state in enumerate(states):
            assert batch.acting[n] == (state.turn is not None and state.turn.seat == batch.position)
            if batch.acting[n]:
                assert_same_view(batch, n, engine.view(state, batch.position))
                states[n], _ = engine.play(state, Move.SWAP if swaps[n] else Move.KEEP)
        batch = batch.play(np.array(swaps))

    pays = batch.pays()
    for n, state in enumerate(states):
        assert [hand[n] for hand in batch.hands] == [card.rank for card in state.deal.hands]
        assert tuple(np.flatnonzero(pays[:, n])) == state.deal.showdown.losers


def assert_same_view(batch, n, view):
    assert batch.card[n] == view.card.rank
    assert batch.gave[n] == (view.gave.rank if view.gave else NO_CARD)
    assert "".join(LETTERS[row[n]] for row in batch.history) == view.history
    if view.discards:
        assert [row[n] for row in batch.discards[::-1]] == sorted(c.rank for c in view.discards)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_plays_as_the_engine_does(variant):
    for players in (2, 3, 5, 8):
        hold_to_engine(VARIANTS[variant], players, CROWDED, deals=60)
    hold_to_engine(VARIANTS[variant], 20, PACKS[52], deals=20)


def test_every_combination_of_house_rules_plays_as_the_engine_does():
    for values in itertools.product(*(OPTIONS[option] for option in PLAY_OPTIONS)):
        rules = Rules(**dict(zip(PLAY_OPTIONS, values, strict=True)))
        hold_to_engine(rules, 2, CROWDED, deals=20, chips=1)
        hold_to_engine(rules, 2, CROWDED, deals=20)
        hold_to_engine(rules, 4, CROWDED, deals=15)


@pytest.mark.parametrize("pack", PACKS)
def test_drawing_the_whole_pack_gives_each_card_once(pack):
    cards = draw(np.random.default_rng(1), pack, pack, 200)
    ranks = [card.rank for card in PACKS[pack]]
    assert np.sort(cards, axis=0).T.tolist() == [ranks] * 200


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize(("one", "other"), [(0, 1), (3, 4), (2, 22)])
def test_any_two_cards_come_as_from_a_fair_shuffle(pack, one, other):
    deals, ranks = 200_000, list(RANKS[pack])
    cards = draw(np.random.default_rng(2), pack, 23, deals)
    seen = np.bincount(cards[one] * 14 + cards[other], minlength=196).reshape(14, 14)
    expected = (16 - 4 * np.eye(len(ranks))) * deals / (pack * (pack - 1))
    chi_squared = ((seen[np.ix_(ranks, ranks)] - expected) ** 2 / expected).sum()
    freedom = expected.size - 1
    assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


def test_a_rollout_leaves_its_starting_point_alone():
    batch = Batch.shuffled(Rules(), 32, 5, 100, np.random.default_rng(3)).play(True)
    before = np.array(batch.hands)
    whole = batch.play_out(lambda b: b.card < 9)
    part = batch.select(np.arange(0, 100, 3)).play_out(lambda b: b.card < 9)
    assert (np.array(batch.hands) == before).all()
    assert (part.pays() == whole.pays()[:, ::3]).all()
