"""A game told from its events, whether they come from the engine, a record or a socket."""

from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text

from coucou.game.cards import Card
from coucou.game.events import (
    Dealt,
    Event,
    Exchanged,
    Kept,
    Received,
    Refused,
    Secret,
    Showdown,
    Swapped,
    Turn,
    Won,
    told_to,
)
from coucou.game.rules import Rules
from coucou.game.view import View, build_view
from coucou.terminal.drawing import Seat, draw_table
from coucou.terminal.screen import Screen
from coucou.terminal.streams import inert

_LONGEST_NAME = 48
_MOST_CODE_POINTS = 300


def name_text(name: str, style: str = "bold") -> Text:
    """A record may hold any name at all."""
    # Cut twice, since any number of accents can fit into one column.
    text = Text(inert(name[:_MOST_CODE_POINTS]), style)
    text.truncate(_LONGEST_NAME, overflow="ellipsis")
    return text


class Narrator:
    """Only the secrets of the seat `you` are told, or with `open_cards` those of all."""

    def __init__(
        self,
        screen: Screen,
        rules: Rules,
        names: Sequence[str],
        you: int | None = None,
        *,
        open_cards: bool = False,
    ) -> None:
        self.screen = screen
        self.rules = rules
        self.you = you
        self.told: list[Event] = []
        """The latest deal so far."""
        self._open_cards = open_cards
        self.names = [
            name_text(
                name if names.count(name) == 1 else f"{name} ({seat})",
                "bold cyan" if seat == you else "bold",
            )
            for seat, name in enumerate(names)
        ]

    def view(self, seat: int) -> View:
        pack = self.rules.pack_for(len(self.names))
        return build_view(self.rules, pack, seat, told_to((seat,), self.told))

    @property
    def still_in(self) -> list[int]:
        counted = (e.chips for e in reversed(self.told) if isinstance(e, Dealt | Showdown))
        return [seat for seat, chips in enumerate(next(counted, ())) if chips]

    def introduce(self) -> None:
        screen, players = self.screen, len(self.names)
        title = f"variant.{self.rules.name}.title"
        facts = [
            screen.catalog("count.players", count=players),
            screen.catalog(f"option.pack.{self.rules.pack_for(players)}"),
            screen.catalog("count.chips_each", count=self.rules.chips),
        ]
        named = screen.catalog(title) if title in screen.catalog else inert(self.rules.name)
        screen.tell("game.title", title=Text(named, "bold magenta"), facts=", ".join(facts))

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Dealt():
                    self.told = []
                case Turn() if isinstance(self.told[-1], Dealt | Received):
                    self._tell_deal()
                case Showdown():
                    self._tell_showdown(event)
                case Won():
                    self._tell_end(event)
                case _ if not isinstance(event, Secret) or self._may_show(event):
                    for line in self.sentences(event):
                        self.screen.say(line)
            self.told.append(event)

    def sentences(self, event: Event) -> list[Text]:
        """What there is to say of a move."""
        match event:
            case Kept():
                return [self._about("kept", event.seat)]
            case Swapped():
                return [self._between("swapped", event)]
            case Refused():
                return [self._between("asked", event), self._refusal(event)]
            case Exchanged() if event.asked or event.seat == self.you:
                gave, got = self.a_card(event.gave), self.a_card(event.got)
                return [self._about("exchanged", event.seat, gave=gave, got=got)]
        return []

    def a_card(self, card: Card) -> Text:
        return Text(self.screen.catalog(f"card.a.{card.rank.symbol}"), "bold")

    def card_name(self, card: Card) -> Text:
        return Text(self.screen.catalog(f"card.{card}"), "bold")

    def _may_show(self, secret: Secret) -> bool:
        return self._open_cards or secret.seat == self.you

    def _about(self, key: str, seat: int, **values: object) -> Text:
        you = ".you" if seat == self.you else ""
        return self.screen.phrase(f"told.{key}{you}", name=self.names[seat], **values)

    def _between(self, key: str, move: Swapped | Refused) -> Text:
        if move.neighbour is None:
            return self._about(f"{key}.talon", move.seat)
        if move.neighbour == self.you:
            return self._about(f"{key}.with_you", move.seat)
        return self._about(key, move.seat, other=self.names[move.neighbour])

    def _refusal(self, refused: Refused) -> Text:
        king = refused.king and self.card_name(refused.king)
        if refused.neighbour is None:
            return self.screen.phrase("told.talon.shown" if king else "told.talon.king", card=king)
        if king:
            return self._about("shown", refused.neighbour, card=king)
        call = Text(self.screen.catalog(f"call.{self.rules.call}"), "bold magenta")
        return self._about("called", refused.neighbour, call=call)

    @property
    def _dealt(self) -> Dealt:
        assert isinstance(self.told[0], Dealt)
        return self.told[0]

    def _tell_deal(self) -> None:
        screen, dealt = self.screen, self._dealt
        title = screen.catalog("told.deal", number=dealt.number)
        if pot := self.rules.stake * len(self.names):
            title = screen.catalog("told.deal.pot", number=dealt.number, count=pot)
        screen.heading(title)
        shown = [e for e in self.told if isinstance(e, Received) and self._may_show(e)]
        cards = {received.seat: received.card for received in shown}
        if screen.draws:
            self._draw(cards, dealt.chips, {dealt.order[-1]: "note.dealer"})
        else:
            screen.say(self._about("deals", dealt.order[-1]))
            chips = (f"{self.names[seat]} {dealt.chips[seat]}" for seat in dealt.order)
            screen.tell("told.chips", chips=", ".join(chips))
            for seat, card in cards.items():
                screen.say(self._about("received", seat, card=self.card_name(card)))
        for received in shown:
            if received.discards:
                first, second = map(self.a_card, received.discards)
                screen.say(self._about("discards", received.seat, first=first, second=second))

    def _tell_showdown(self, showdown: Showdown) -> None:
        screen, order = self.screen, self._dealt.order
        cards = {seat: card for seat in order if (card := showdown.hands[seat])}
        fates = {seat: "pays" if showdown.chips[seat] else "out" for seat in showdown.losers}
        screen.say()
        screen.tell("told.showdown", style="bold")
        if screen.draws:
            notes = {seat: f"note.{fate}" for seat, fate in fates.items()}
            self._draw(cards, showdown.chips, notes, showdown.losers)
        else:
            for seat, card in cards.items():
                screen.say(self._about("holds", seat, card=self.card_name(card)))
        lowest = min(card.rank for card in cards.values())
        rank = Text(screen.catalog(f"rank.name.{lowest.symbol}"), "bold")
        screen.tell(f"told.verdict.{showdown.verdict}", rank=rank)
        for seat in filter(fates.__contains__, order):
            if seat in showdown.heres:
                screen.say(self._about("here", seat))
            screen.say(self._about(fates[seat], seat), "red")

    def _tell_end(self, won: Won) -> None:
        screen, shared = self.screen, len(won.winners) > 1
        screen.heading(screen.catalog("told.over"))
        for seat in won.winners:
            line = self._about("shares" if shared else "wins", seat)
            screen.say(Text.assemble(("★ " if screen.draws else "", "yellow"), line), "bold green")
            if self.rules.stake:
                taken = won.winnings[seat] + self.rules.stake
                screen.say(self._about("takes", seat, count=taken))

    def _draw(
        self,
        cards: Mapping[int, Card],
        chips: Sequence[int],
        notes: Mapping[int, str],
        losers: Sequence[int] = (),
    ) -> None:
        def seated(seat: int) -> Seat:
            key = notes.get(seat, "note") + (".you" if seat == self.you else "")
            pays = seat in losers
            words = self.screen.catalog(key) if key in self.screen.catalog else ""
            note = Text(words, "bold red" if pays else "dim")
            return Seat(self.names[seat], cards.get(seat), chips[seat], note, pays)

        draw_table(self.screen, [seated(seat) for seat in self._dealt.order], self.rules.chips)
