"""Recorded games between the built-in bots."""

from random import Random

from coucou.bots.roster import make_bot
from coucou.chance import shuffled
from coucou.game import engine
from coucou.game.record import Record, RecordedDeal


def played(rules, bots, seed):
    random = Random(seed)
    players = [make_bot(name, random) for name in bots]
    state, deals = engine.start(rules, len(bots), 0), []
    while not state.won:
        state, _ = engine.deal(state, shuffled(state, random))
        while state.turn:
            seat = state.turn.seat
            state, _ = engine.play(state, players[seat](engine.view(state, seat)))
        deals.append(RecordedDeal.of(state.deal))
    return Record(rules, tuple(bots), 0, tuple(deals))
