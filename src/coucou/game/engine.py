"""The engine: a state and an input give a new state and events, or an error.

The inputs are a shuffled pack (`deal`) and a player's decision (`play`).
"""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from coucou.game.cards import PACKS, Card, PackSize, Rank
from coucou.game.errors import CoucouError, IllegalMove
from coucou.game.events import (
    Dealt,
    Event,
    Exchanged,
    Kept,
    Move,
    Received,
    Refused,
    Showdown,
    Swapped,
    Turn,
    Won,
    told_to,
)
from coucou.game.rules import Rules
from coucou.game.showdown import award_pot, show_down
from coucou.game.view import View, build_view

_IN_PACK = {size: frozenset(cards) for size, cards in PACKS.items()}


class Deal(Struct, frozen=True):
    """One hand, in progress or finished."""

    order: tuple[int, ...]
    cards: tuple[Card, ...]
    """The pack as dealt, down to the top of the talon."""
    hands: tuple[Card, ...]
    """By position."""
    moves: tuple[Move, ...] = ()
    events: tuple[Event, ...] = ()
    showdown: Showdown | None = None

    def __repr__(self) -> str:
        # A traceback or a log line must not show anyone's card.
        return f"<Deal to {self.order} after {len(self.moves)} moves>"


class State(Struct, frozen=True):
    """A game at one moment. With no `turn` and no `won`, it waits for a shuffled pack."""

    rules: Rules
    pack: PackSize
    chips: tuple[int, ...]
    dealer: int
    """Of the deal in progress; between deals, of the next one."""
    deals: int = 0
    """How many have begun."""
    deal: Deal | None = None
    """The latest, which stays after its showdown."""
    turn: Turn | None = None
    won: Won | None = None


Step = tuple[State, tuple[Event, ...]]


def start(rules: Rules, players: int, first_dealer: int) -> State:
    rules.check_players(players)
    if not 0 <= first_dealer < players:
        raise CoucouError(f"first_dealer must be a seat, 0 to {players - 1}, not {first_dealer}")
    return State(rules, rules.pack_for(players), (rules.chips,) * players, first_dealer)


def cards_needed(state: State) -> int:
    """How many cards from the top of the pack the next deal can touch."""
    others = len(state.chips) - state.chips.count(0) - 1
    return others + state.rules.dealer_cards + 1


def deal(state: State, cards: Sequence[Card]) -> Step:
    """Deal from `cards`, the pack from the top."""
    if state.won:
        raise IllegalMove("the game is already over")
    if state.turn:
        raise IllegalMove("the previous deal is not finished")
    needed = cards_needed(state)
    _check_cards(cards, state.pack, needed)

    order = _seats_after(state.dealer, state.chips)
    others = len(order) - 1
    offered = cards[others : needed - 1]
    best = max(offered, key=attrgetter("rank"))
    events: list[Event] = [Dealt(state.deals + 1, order, state.chips)]
    events += [Received(seat, card, ()) for seat, card in zip(order[:-1], cards, strict=False)]
    events.append(Received(state.dealer, best, tuple(c for c in offered if c is not best)))
    dealt = Deal(order, tuple(cards[:needed]), (*cards[:others], best))
    return _call_on(0, replace(state, deals=state.deals + 1), dealt, events)


def play(state: State, move: Move) -> Step:
    """Make the move of the player whose turn it is."""
    turn, current = state.turn, state.deal
    if turn is None or current is None:
        raise IllegalMove("the game is already over" if state.won else "the deal is finished")
    rules, seat, neighbour = state.rules, turn.seat, turn.neighbour
    position = current.order.index(seat)
    following = position + 1
    hands = list(current.hands)
    mine = hands[position]
    theirs = current.cards[-1] if neighbour is None else hands[following]
    ace_passed = False

    events: list[Event]
    if move is Move.KEEP:
        events = [Kept(seat)]
    elif _refuses(rules, theirs, on_talon=neighbour is None):
        events = [Refused(seat, neighbour, theirs if rules.king == "shown" else None)]
        following += 1
    else:
        hands[position] = theirs
        events = [Swapped(seat, neighbour), Exchanged(seat, mine, theirs, asked=True)]
        if neighbour is not None:
            hands[following] = mine
            events.append(Exchanged(neighbour, theirs, mine, asked=False))
            ace_passed = mine.rank is Rank.ACE

    current = replace(current, hands=tuple(hands), moves=(*current.moves, move))
    dealer_plays = rules.dealer_turn == "always" or (
        rules.dealer_turn == "after-ace" and ace_passed
    )
    if following < len(hands) - 1 + dealer_plays:
        return _call_on(following, state, current, events)
    return _finish(state, current, events)


def view(state: State, seat: int) -> View:
    """What `seat` knows of the latest deal."""
    told = told_to((seat,), state.deal.events if state.deal else ())
    return build_view(state.rules, state.pack, seat, told)


def _check_cards(cards: Sequence[Card], pack: PackSize, needed: int) -> None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            raise CoucouError(f"the card {card} appears twice")
        if card not in _IN_PACK[pack]:
            raise CoucouError(f"the card {card} is not in the {pack}-card pack")
        seen.add(card)
    if len(cards) < needed:
        raise CoucouError(
            f"too few cards: {len(cards)} given, {needed} needed with the top of the talon"
        )


def _seats_after(seat: int, chips: Sequence[int]) -> tuple[int, ...]:
    """The seats still in, going round from the one after `seat`."""
    round_the_table = (*range(seat + 1, len(chips)), *range(seat + 1))
    return tuple([other for other in round_the_table if chips[other]])


def _refuses(rules: Rules, asked_for: Card, *, on_talon: bool) -> bool:
    if asked_for.rank is not Rank.KING:
        return False
    return rules.talon_king_blocks if on_talon else rules.king != "plain"


def _call_on(position: int, state: State, current: Deal, events: list[Event]) -> Step:
    order = current.order
    last = len(order) - (2 if state.rules.dealer_turn == "never" else 1)
    turn = Turn(order[position], None if position == last else order[position + 1])
    told = (*events, turn)
    return replace(state, deal=replace(current, events=current.events + told), turn=turn), told


def _finish(state: State, current: Deal, events: list[Event]) -> Step:
    hands = dict(zip(current.order, current.hands, strict=True))
    showdown = show_down(state.rules, hands, state.chips)
    won = award_pot(state.rules, showdown)
    told = (*events, showdown, won) if won else (*events, showdown)
    return replace(
        state,
        chips=showdown.chips,
        dealer=state.dealer if won else _seats_after(state.dealer, showdown.chips)[0],
        deal=replace(current, events=current.events + told, showdown=showdown),
        turn=None,
        won=won,
    ), told
