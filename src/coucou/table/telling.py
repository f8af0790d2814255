"""What clients are told of a table. Each field is picked by hand, so a new one starts hidden."""

from typing import NamedTuple

from coucou.protocol import ClaimInfo, GameInfo, PlayerInfo, TableInfo
from coucou.table import length
from coucou.table.state import Playing, Table


class Standing(NamedTuple):
    """What one device is to a table."""

    players: tuple[int, ...] = ()
    claim: int | None = None
    seats: tuple[int, ...] = ()


def standing(table: Table, device: str | None) -> Standing:
    players = table.players_on(device)
    seated = table.game.seats if table.game else ()
    return Standing(
        players,
        claim=next((claim.id for claim in table.claims if claim.device == device), None),
        seats=tuple(seat for seat, player in enumerate(seated) if player in players),
    )


def describe(table: Table) -> TableInfo:
    settings, game = table.settings, table.game
    next_seats = table.next_seats()
    bots = sum(player.automatic for player in table.players if player.id in next_seats)
    line_up = (settings.rules, settings.pace, len(next_seats) - bots, bots)
    return TableInfo(
        host=table.deputy or table.host,
        players=tuple(
            PlayerInfo(
                p.id, p.name, p.bot, p.stand_in, p.left, p.id in next_seats, p.wins, p.tokens
            )
            for p in table.players
        ),
        rules=settings.rules,
        pace=settings.pace,
        timer=settings.timer,
        hints=settings.hints,
        locked=table.locked,
        paused=game is not None and game.paused,
        claims=tuple(ClaimInfo(claim.id, claim.player) for claim in table.claims),
        minutes=length.minutes(*line_up),
        suggested_chips=length.suggested_chips(*line_up),
        has_record=table.last_record is not None,
        game=_describe_game(game, table.games) if game else None,
    )


def _describe_game(game: Playing, number: int) -> GameInfo:
    rules = game.state.rules
    pot = rules.stake * len(game.seats)
    return GameInfo(number, rules, game.state.pack, pot, game.seats, game.skipping)
