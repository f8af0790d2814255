"""What one seat knows of a deal."""

from collections.abc import Iterable

from msgspec import Struct

from coucou.game.cards import Card, PackSize
from coucou.game.errors import CoucouError
from coucou.game.events import Dealt, Event, Exchanged, Kept, Received, Refused, Swapped
from coucou.game.rules import Rules


class View(Struct, frozen=True, kw_only=True):
    """Everything that a seat may base its move on."""

    rules: Rules
    pack: PackSize
    seat: int
    order: tuple[int, ...]
    """The seats in this deal, from the eldest to the dealer."""
    chips: tuple[int, ...]
    """By seat, as the deal began."""
    card: Card
    gave: Card | None
    """The card that the previous player took from this seat, and now holds for good."""
    discards: tuple[Card, ...]
    """The two cards that this seat put under the talon as dealer."""
    history: str
    """A letter for each position so far: `k` kept, `s` swapped, `r` was refused, `-` stood."""

    @property
    def position(self) -> int:
        """The place in turn order: 0 for the eldest, last for the dealer."""
        return self.order.index(self.seat)


def build_view(rules: Rules, pack: PackSize, seat: int, told: Iterable[Event]) -> View:
    """Make a view from the events of one deal that `seat` was told."""
    dealt = card = gave = None
    discards: tuple[Card, ...] = ()
    history = ""
    for event in told:
        match event:
            case Kept():
                history += "k"
            case Swapped():
                history += "s"
            case Refused():
                history += "r" if event.neighbour is None else "r-"
            case Exchanged():
                card = event.got
                if not event.asked:
                    gave = event.gave
            case Received():
                card, discards = event.card, event.discards
            case Dealt():
                dealt = event
    if dealt is None or card is None:
        raise CoucouError(f"seat {seat} is not in this deal")
    return View(
        rules=rules,
        pack=pack,
        seat=seat,
        order=dealt.order,
        chips=dealt.chips,
        card=card,
        gave=gave,
        discards=discards,
        history=history,
    )
