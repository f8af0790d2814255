"""The shuffle, which the engine leaves to its caller."""

from random import Random

from coucou.game import engine
from coucou.game.cards import PACKS, Card
from coucou.game.engine import State


def shuffled(state: State, random: Random) -> tuple[Card, ...]:
    """The top of a freshly shuffled pack, as far down as the next deal can reach."""
    return tuple(random.sample(PACKS[state.pack], engine.cards_needed(state)))
