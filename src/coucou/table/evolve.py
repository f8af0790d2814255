"""How each fact changes a table."""

from typing import assert_never

from msgspec.structs import replace

from coucou.game import engine
from coucou.game.events import Event, Won
from coucou.game.record import Record, RecordedDeal
from coucou.table import facts
from coucou.table.state import PendingClaim, Player, Playing, Table

Change = tuple[Table, tuple[Event, ...]]


def evolve(table: Table, fact: facts.Fact) -> Change:
    match fact:
        case facts.Moved() | facts.Shuffled() | facts.Paused() | facts.Skipped():
            assert table.game, "a game's fact follows its start"
            return _play_on(table, table.game, fact)
        case facts.Joined():
            table = _join(table, fact)
        case facts.Removed():
            table = _remove(table, fact.player)
        case facts.Reordered():
            place = {player: index for index, player in enumerate(fact.players)}
            in_order = sorted(table.players, key=lambda p: place.get(p.id, len(place)))
            table = replace(table, players=tuple(in_order))
        case facts.Configured():
            table = replace(table, settings=fact.settings)
        case facts.Locked():
            table = replace(table, locked=fact.locked)
        case facts.StoodIn():
            table = _with_player(table, fact.player, stand_in=fact.stand_in)
            if table.game and not fact.stand_in:
                table = replace(table, game=replace(table.game, skipping=False))
        case facts.HandedOver():
            table = replace(table, host=fact.host, deputy=None)
        case facts.Deputised():
            table = replace(table, deputy=fact.deputy)
        case facts.Claimed():
            claim = PendingClaim(table.claims_ever + 1, fact.player, fact.device)
            others = (other for other in table.claims if other.device != fact.device)
            table = replace(table, claims=(*others, claim), claims_ever=claim.id)
        case facts.ClaimAnswered():
            table = _answer_claim(table, fact)
        case facts.Started():
            assert all(map(table.find, fact.seats)), "a game's players are at the table"
            state = engine.start(table.settings.rules, len(fact.seats), fact.first_dealer)
            game = Playing(fact.seats, fact.first_dealer, state)
            table = replace(table, game=game, games=table.games + 1, turn=table.turn + 1)
        case facts.Cleared():
            table = _clear(table)
        case _:
            assert_never(fact)
    return table, ()


def _play_on(table: Table, game: Playing, fact: facts.GameFact) -> Change:
    match fact:
        case facts.Moved():
            state, events = engine.play(game.state, fact.move)
            game = replace(game, state=state)
            if state.deal and state.deal.showdown:
                game = replace(game, finished=(*game.finished, RecordedDeal.of(state.deal)))
            if state.won:
                table = _tally(table, game, state.won)
                game = replace(game, skipping=False)
        case facts.Shuffled():
            previous = game.state.deal.events if game.state.deal else ()
            state, events = engine.deal(game.state, fact.cards)
            game = replace(game, state=state, previous=previous)
        case facts.Paused():
            return replace(table, game=replace(game, paused=fact.paused)), ()
        case facts.Skipped():
            return replace(table, game=replace(game, skipping=True)), ()
    return replace(table, game=game, turn=table.turn + 1), events


def _tally(table: Table, game: Playing, won: Won) -> Table:
    for seat, gain in enumerate(won.winnings):
        player = table.at_seat(seat)
        wins = player.wins + (seat in won.winners)
        table = _with_player(table, player.id, wins=wins, tokens=player.tokens + gain)
    return replace(table, last_record=_record(table, game))


def _record(table: Table, game: Playing) -> Record:
    # Finished deals only: the cards of a deal that was cut short stay hidden.
    names = tuple(table.at_seat(seat).name for seat in range(len(game.seats)))
    return Record(game.state.rules, names, game.first_dealer, game.finished)


def _clear(table: Table) -> Table:
    if (game := table.in_progress) and game.finished:
        table = replace(table, last_record=_record(table, game))
    staying = tuple(player for player in table.players if not player.left)
    return replace(table, game=None, players=staying, turn=table.turn + 1)


def _join(table: Table, fact: facts.Joined) -> Table:
    player = Player(table.players_ever + 1, fact.name, fact.device, fact.bot)
    return replace(
        table,
        players=(*table.players, player),
        players_ever=player.id,
        host=player.id if table.host is None and fact.bot is None else table.host,
        claims=tuple(claim for claim in table.claims if claim.device != fact.device),
    )


def _remove(table: Table, player_id: int) -> Table:
    if table.game and player_id in table.game.seats:
        table = _with_player(table, player_id, left=True, stand_in=True, device=None)
    else:
        table = replace(table, players=tuple(p for p in table.players if p.id != player_id))
    table = replace(table, claims=tuple(c for c in table.claims if c.player != player_id))
    if player_id == table.deputy:
        return replace(table, deputy=None)
    if player_id == table.host:
        heir = table.deputy or next((p.id for p in table.players if p.device), None)
        # With nobody left to unlock it, a locked table would be shut for good.
        return replace(table, host=heir, deputy=None, locked=table.locked and heir is not None)
    return table


def _answer_claim(table: Table, fact: facts.ClaimAnswered) -> Table:
    (claim,) = (claim for claim in table.claims if claim.id == fact.claim)
    if not fact.approved:
        return replace(table, claims=tuple(c for c in table.claims if c is not claim))
    table = _with_player(table, claim.player, device=claim.device)
    return replace(table, claims=tuple(c for c in table.claims if c.player != claim.player))


def _with_player(table: Table, player_id: int, **changes: object) -> Table:
    players = (replace(p, **changes) if p.id == player_id else p for p in table.players)
    return replace(table, players=tuple(players))
