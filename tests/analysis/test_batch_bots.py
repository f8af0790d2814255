"""Each batched bot against its namesake, on the views that the engine gives."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from coucou.analysis.batch import Batch
from coucou.analysis.batch_bots import Expert, make_policy
from coucou.bots.expert import swap_chance
from coucou.bots.roster import make_bot
from coucou.bots.strategy import CERTAIN
from coucou.chance import shuffled
from coucou.game import engine
from coucou.game.events import Move
from coucou.game.rules import Rules
from coucou.game.variants import VARIANTS

HOUSE_RULES = [
    Rules("last-pays", ties="last", king="plain"),
    Rules("dealer-plays", dealer_turn="always", talon_king_blocks=False, all_tied="replay"),
]


def turns(rules, pack, players, deals=40):
    """Each position's batch and its views by deal, in random play. Half are on last chips."""
    random = Random(players)
    rules = replace(rules, min_players=2, pack=pack)
    chips = [1 + n % 2 for n in range(deals)]
    starts = [engine.start(replace(rules, chips=each), players, players - 1) for each in chips]
    states = [engine.deal(start, shuffled(start, random))[0] for start in starts]
    ranks = np.array([[card.rank for card in state.deal.cards] for state in states], np.uint8)
    batch = Batch.deal(rules, ranks.T, last_chips=np.array(chips) == 1)
    while not batch.over:
        views = {n: engine.view(states[n], batch.position) for n in np.flatnonzero(batch.acting)}
        yield batch, views
        swaps = [random.random() < 0.5 for _ in states]
        for n in views:
            states[n], _ = engine.play(states[n], Move.SWAP if swaps[n] else Move.KEEP)
        batch = batch.play(np.array(swaps))


@pytest.mark.parametrize("pack", [32, 52])
@pytest.mark.parametrize("rules", [*VARIANTS.values(), *HOUSE_RULES], ids=lambda rules: rules.name)
def test_the_batched_expert_has_the_experts_chances(rules, pack):
    expert = Expert(pack, np.random.default_rng(0))
    for players in {min(size, rules.max_players) for size in (2, 3, 5, 8, 20)}:
        for batch, views in turns(rules, pack, players):
            chances = expert.chances(batch)[list(views)] / CERTAIN
            assert chances.tolist() == [swap_chance(view) for view in views.values()]


def test_the_expert_can_be_asked_about_any_batch_in_any_order():
    random = np.random.default_rng(0)
    batches = [batch for deals in (30, 40) for batch, _ in turns(Rules(), 32, 6, deals)] * 5
    Random(0).shuffle(batches)
    expert = Expert(32, random)
    for batch in batches:
        assert (expert.chances(batch) == Expert(32, random).chances(batch)).all()


def test_the_batched_expert_mixes_as_often_as_its_table_says():
    cards = np.repeat(np.array([[7], [9], [2]], np.uint8), 100_000, axis=1)
    swaps = Expert(52, np.random.default_rng(0))(Batch.deal(VARIANTS["le-her"], cards))
    assert swaps.mean() == pytest.approx(3 / 8, abs=0.01)


@pytest.mark.parametrize("name", ["casual", "below:A", "Below:10", "below:k"])
@pytest.mark.parametrize(("pack", "players"), [(32, 2), (32, 5), (52, 4), (52, 12)])
def test_the_simple_bots_make_the_same_moves(name, pack, players):
    policy, bot = make_policy(name, pack, np.random.default_rng(0)), make_bot(name, Random())
    for batch, views in turns(VARIANTS["chase-the-ace"], pack, players):
        swaps = policy(batch)[list(views)]
        assert swaps.tolist() == [bot(view) is Move.SWAP for view in views.values()]


def test_the_random_bot_swaps_half_the_time():
    random = np.random.default_rng(0)
    swaps = make_policy("random", 32, random)(Batch.shuffled(Rules(), 32, 5, 100_000, random))
    assert swaps.mean() == pytest.approx(0.5, abs=0.01)
