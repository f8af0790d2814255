"""What a table does by itself, and after how long. The server supplies the clock."""

from collections.abc import Container
from typing import Literal, NamedTuple

from coucou.pace import PAUSES, Pace
from coucou.table.state import Table


class Chore(NamedTuple):
    """Two equal chores are the same one, so its clock runs on through unrelated changes."""

    kind: Literal["deal", "bot", "timeout"]
    turn: int
    delay: float


def next_chore(table: Table) -> Chore | None:
    game = table.in_progress
    if game is None or game.paused:
        return None
    pauses = PAUSES[Pace.INSTANT if game.skipping else table.settings.pace]
    deal, awaited = game.state.deal, game.state.turn
    if deal is None or awaited is None:
        return Chore("deal", table.turn, pauses.showdown if deal else 0.0)
    dealing = 0.0 if deal.moves else pauses.dealing
    if table.at_seat(awaited.seat).automatic:
        return Chore("bot", table.turn, dealing + pauses.bot)
    if table.settings.timer:
        return Chore("timeout", table.turn, dealing + table.settings.timer)
    return None


def due_deputy(table: Table, online: Container[str], long_gone: Container[str]) -> int | None:
    """Who should have the host's powers in the host's place, given which devices are about."""
    host, deputy = table.find(table.host), table.find(table.deputy)
    if host is None or host.device in online:
        return None
    if (deputy or host).device not in long_gone:
        return table.deputy
    seated = table.game.seats if table.game else ()
    heirs = [player.id for player in table.players if player.device in online]
    return min(heirs, key=lambda heir: heir not in seated, default=table.deputy)
