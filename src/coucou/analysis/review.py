"""A game looked over afterwards: which decisions cost chips, and how much was luck.

A decision is judged by the coach, from what its player knew at the time and never by how it
turned out. Its cost is the chance of paying that it added, which is a number of chips on average.
"""

from collections.abc import Callable, Iterator

from msgspec import Struct

from coucou.bots.coach import advise
from coucou.game import engine
from coucou.game.cards import Card
from coucou.game.events import Move
from coucou.game.record import Record, replay
from coucou.game.view import View

COSTLY = 0.02
"""The least cost, in chips, that is worth a mention."""


class Decision(Struct, frozen=True, kw_only=True):
    deal: int
    """Counted from 1."""
    seat: int
    card: Card
    gave: Card | None
    """What the previous player had just taken from this seat."""
    move: Move
    keep: float
    """The chance of paying after a keep."""
    swap: float
    cost: float
    """The chance of paying after `move`, less that after the better move."""
    paid: bool
    """Whether this seat did pay in that deal."""
    estimate: bool


class PlayerReview(Struct, frozen=True, kw_only=True):
    """All in chips: `fair_share - paid == skill + luck`. Over the table, each sums to zero."""

    name: str
    decisions: int
    costly: tuple[Decision, ...]
    """The costliest first."""
    paid: int
    fair_share: float
    """An even share of all that was paid in the deals that this player was in."""
    given_away: float
    """The cost of all this player's decisions, the small ones too."""
    skill: float
    """An even share of what the opponents gave away, less `given_away`."""
    luck: float
    """The rest: the cards, and the place at the table."""


class Review(Struct, frozen=True, kw_only=True):
    """Of the finished deals only, since the cards of an unfinished one are still secret."""

    players: tuple[PlayerReview, ...]
    """By seat."""
    chips: tuple[tuple[int, ...], ...]
    """Each seat's chips: at the start, then after each deal."""
    winners: tuple[int, ...]
    """Empty for an unfinished game."""
    estimate: bool
    """Whether any figure rests on an estimate."""


class _Account:
    """One seat's running totals."""

    def __init__(self) -> None:
        self._costly: list[Decision] = []
        self._decisions = self._paid = 0
        self._fair_share = self._given_away = self._gifts = 0.0

    def enter(self, seat: int, players: int, losers: tuple[int, ...], made: list[Decision]) -> None:
        self._paid += seat in losers
        self._fair_share += len(losers) / players
        for decision in made:
            if decision.seat != seat:
                self._gifts += decision.cost / (players - 1)
                continue
            self._decisions += 1
            self._given_away += decision.cost
            if decision.cost >= COSTLY:
                self._costly.append(decision)

    def close(self, name: str) -> PlayerReview:
        skill = self._gifts - self._given_away
        return PlayerReview(
            name=name,
            decisions=self._decisions,
            costly=tuple(sorted(self._costly, key=lambda decision: -decision.cost)),
            paid=self._paid,
            fair_share=self._fair_share,
            given_away=self._given_away,
            skill=skill,
            luck=self._fair_share - self._paid - skill,
        )


def review(record: Record, advance: Callable[[float], object] = lambda done: None) -> Review:
    """`advance` is told how much of the work is done, from 0 to 1."""
    # The start, each deal, and each move twice: played, then judged.
    pieces = 1 + sum(1 + 2 * len(deal.moves) for deal in record.deals)
    work, done = reviewing(record), 0
    while (finished := next(work)) is None:
        done += 1
        advance(done / pieces)
    return finished


def reviewing(record: Record) -> Iterator[Review | None]:
    """None after each small piece of work, and the review last, for a caller who cannot block."""
    accounts = [_Account() for _ in record.players]
    chips: list[tuple[int, ...]] = []
    turns: list[View] = []
    estimate = False
    for state, _ in replay(record):
        yield None
        if state.turn:
            turns.append(engine.view(state, state.turn.seat))
            continue
        chips.append(state.chips)
        if state.deal and state.deal.showdown:
            losers, made = state.deal.showdown.losers, []
            for view, move in zip(turns, state.deal.moves, strict=True):
                made.append(_judge(state.deals, view, move, paid=view.seat in losers))
                yield None
            for seat in state.deal.order:
                accounts[seat].enter(seat, len(state.deal.order), losers, made)
            estimate |= any(decision.estimate for decision in made)
            turns = []
    yield Review(
        players=tuple(map(_Account.close, accounts, record.players)),
        chips=tuple(chips),
        winners=state.won.winners if state.won else (),
        estimate=estimate,
    )


def _judge(deal: int, view: View, move: Move, *, paid: bool) -> Decision:
    advice = advise(view)
    chosen = advice.swap if move is Move.SWAP else advice.keep
    return Decision(
        deal=deal,
        seat=view.seat,
        card=view.card,
        gave=view.gave,
        move=move,
        keep=advice.keep,
        swap=advice.swap,
        cost=chosen - min(advice.keep, advice.swap),
        paid=paid,
        estimate=advice.estimate,
    )
