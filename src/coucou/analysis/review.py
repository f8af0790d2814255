"""A game looked over afterwards: which decisions cost chips, and how much was luck.

A decision is judged by the coach, from what its player knew at the time and never by how it
turned out. Its cost is the chance of paying that it added, which is a number of chips on average.
"""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from coucou.bots.coach import advise
from coucou.game import engine
from coucou.game.cards import Card
from coucou.game.engine import State
from coucou.game.events import Move
from coucou.game.record import Record, replay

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


class _Deal(Struct, frozen=True):
    order: tuple[int, ...]
    losers: tuple[int, ...]
    decisions: tuple[Decision, ...]


def review(record: Record) -> Review:
    states = [state for state, _ in replay(record)]
    deals = list(_finished_deals(states))
    return Review(
        players=tuple(_assess(seat, name, deals) for seat, name in enumerate(record.players)),
        chips=tuple(state.chips for state in states if state.turn is None),
        winners=states[-1].won.winners if states[-1].won else (),
        estimate=any(decision.estimate for deal in deals for decision in deal.decisions),
    )


def _finished_deals(states: list[State]) -> Iterator[_Deal]:
    turns: list[tuple[State, int]] = []
    for before, after in pairwise(states):
        if before.turn:
            turns.append((before, before.turn.seat))
        if after.deal and after.deal.showdown:
            losers = after.deal.showdown.losers
            decisions = [
                _judge(state, seat, move, paid=seat in losers)
                for (state, seat), move in zip(turns, after.deal.moves, strict=True)
            ]
            yield _Deal(after.deal.order, losers, tuple(decisions))
            turns = []


def _judge(state: State, seat: int, move: Move, *, paid: bool) -> Decision:
    view = engine.view(state, seat)
    advice = advise(view)
    chosen = advice.swap if move is Move.SWAP else advice.keep
    return Decision(
        deal=state.deals,
        seat=seat,
        card=view.card,
        gave=view.gave,
        move=move,
        keep=advice.keep,
        swap=advice.swap,
        cost=chosen - min(advice.keep, advice.swap),
        paid=paid,
        estimate=advice.estimate,
    )


def _assess(seat: int, name: str, deals: list[_Deal]) -> PlayerReview:
    own: list[Decision] = []
    paid, fair_share, gifts = 0, 0.0, 0.0
    for deal in deals:
        if seat in deal.order:
            own += [d for d in deal.decisions if d.seat == seat]
            paid += seat in deal.losers
            fair_share += len(deal.losers) / len(deal.order)
            gifts += sum(d.cost for d in deal.decisions if d.seat != seat) / (len(deal.order) - 1)
    given_away = sum((decision.cost for decision in own), 0.0)
    skill = gifts - given_away
    return PlayerReview(
        name=name,
        decisions=len(own),
        costly=tuple(sorted((d for d in own if d.cost >= COSTLY), key=lambda d: -d.cost)),
        paid=paid,
        fair_share=fair_share,
        given_away=given_away,
        skill=skill,
        luck=fair_share - paid - skill,
    )
