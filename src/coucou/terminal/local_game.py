"""A game on this machine: the engine, its shuffles, its bots and its record."""

from collections.abc import Sequence
from random import Random, SystemRandom

from msgspec.structs import replace

from coucou.bots.roster import built_in_name, make_bot
from coucou.chance import shuffled
from coucou.files.values import at, whole_number
from coucou.game import engine
from coucou.game.engine import Step
from coucou.game.errors import CoucouError, quoted
from coucou.game.events import Event, Move, Turn
from coucou.game.record import Record, RecordedDeal, replay
from coucou.game.rules import Rules
from coucou.names import accept_name, bot_name

_USUAL_PLAYERS = 5


def new_record(
    rules: Rules, people: Sequence[str], players: int | None, bot: str, seed: int | None
) -> Record:
    """The people sit first, and bots fill the other seats."""
    if players is None:
        players = max(len(people), rules.min_players, min(_USUAL_PLAYERS, rules.max_players))
    rules.check_players(players)
    if len(people) > players:
        raise CoucouError(f"{len(people)} names are too many for {players} players")
    if seed is not None:
        # A seed that the reader would refuse must not get into a save.
        with at("--seed"):
            whole_number(seed)
    names: list[str] = []
    for typed in people:
        with at(f"--name {quoted(typed)}"):
            names.append(accept_name(typed, names))
    while len(names) < players:
        names.append(bot_name(names))
    bots = (None,) * len(people) + (built_in_name(bot),) * (players - len(people))
    first_dealer = _source(seed).randrange(players)
    return Record(rules, tuple(names), first_dealer, (), bots, seed)


def _source(seed: int | None) -> Random:
    return SystemRandom() if seed is None else Random(f"{seed}")


class LocalGame:
    """Goes on from where `record` stops. Without `bots` in the record, everyone is a person."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._random = _source(record.seed)
        self._bots = {
            seat: make_bot(name, self._random)
            for seat, name in enumerate(record.bots or ())
            if name is not None
        }
        self.people = [seat for seat in range(len(record.players)) if seat not in self._bots]
        for state, _ in replay(record):
            self._state = state

    @property
    def turn(self) -> Turn | None:
        return self._state.turn

    @property
    def over(self) -> bool:
        return self._state.won is not None

    @property
    def only_bots_left(self) -> bool:
        return not any(self._state.chips[seat] for seat in self.people)

    @property
    def latest_deal(self) -> tuple[Event, ...]:
        return self._state.deal.events if self._state.deal else ()

    def play(self, move: Move) -> tuple[Event, ...]:
        return self._take(engine.play(self._state, move))

    def advance(self) -> tuple[Event, ...]:
        """Deal, or let the bot whose turn it is move."""
        state = self._state
        # Chance depends only on the seed and the moment, so a resumed game goes on the same.
        self._random.seed(f"{self.record.seed} {state.deals} {state.turn and state.turn.seat}")
        if state.turn is None:
            return self._take(engine.deal(state, shuffled(state, self._random)))
        seat = state.turn.seat
        return self.play(self._bots[seat](engine.view(state, seat)))

    def _take(self, step: Step) -> tuple[Event, ...]:
        self._state, events = step
        assert self._state.deal
        earlier = self.record.deals[: self._state.deals - 1]
        self.record = replace(self.record, deals=(*earlier, RecordedDeal.of(self._state.deal)))
        return events
