"""A recorded game, told again with the cards face up."""

from coucou.game.events import Event, Showdown, Won, told_to
from coucou.game.record import Record, replay
from coucou.terminal.narrator import Narrator
from coucou.terminal.screen import Screen
from coucou.terminal.streams import inert


def retell(screen: Screen, record: Record, title: str | None = None) -> None:
    if title:
        screen.heading(inert(title))
    narrator = Narrator(screen, record.rules, record.players, open_cards=True)
    narrator.introduce()
    deal: list[Event] = []
    won = False
    for _, events in replay(record):
        deal += events
        if deal and isinstance(deal[-1], Showdown | Won):
            won = isinstance(deal[-1], Won)
            narrator.tell(deal)
            deal = []
    # An unfinished deal may yet be resumed, so its cards stay face down.
    narrator.tell(told_to((), deal))
    if not won:
        screen.say()
        screen.tell("game.unfinished")
