"""A table at one moment. Checkpoints store all of it but the game, so names here are a format."""

from msgspec import Struct

from coucou.game.engine import State
from coucou.game.events import Event
from coucou.game.record import Record, RecordedDeal
from coucou.game.rules import Rules
from coucou.pace import Pace


class Player(Struct, frozen=True, gc=False):
    id: int
    name: str
    device: str | None
    """The hash of the token that holds this player."""
    bot: str | None
    stand_in: bool = False
    left: bool = False
    wins: int = 0
    tokens: int = 0

    @property
    def automatic(self) -> bool:
        return self.bot is not None or self.stand_in


class PendingClaim(Struct, frozen=True):
    id: int
    player: int
    device: str


class Settings(Struct, frozen=True):
    rules: Rules
    pace: Pace
    timer: int = 0
    hints: bool = False


class Playing(Struct, frozen=True):
    seats: tuple[int, ...]
    """The player's id for each seat."""
    first_dealer: int
    state: State
    finished: tuple[RecordedDeal, ...] = ()
    previous: tuple[Event, ...] = ()
    """The events of the deal before the latest."""
    paused: bool = False
    skipping: bool = False


class Table(Struct, frozen=True):
    settings: Settings
    players: tuple[Player, ...] = ()
    """In seating order."""
    host: int | None = None
    deputy: int | None = None
    """Who has the host's powers while the host is away."""
    locked: bool = False
    claims: tuple[PendingClaim, ...] = ()
    players_ever: int = 0
    claims_ever: int = 0
    games: int = 0
    turn: int = 0
    """Goes up with every deal and move of the evening, so that no two turns share a number."""
    last_record: Record | None = None
    game: Playing | None = None

    @property
    def in_progress(self) -> Playing | None:
        return self.game if self.game and not self.game.state.won else None

    def find(self, player_id: int | None) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def at_seat(self, seat: int) -> Player:
        player = self.find(self.game.seats[seat]) if self.game else None
        assert player, "a game keeps its players until it is cleared"
        return player

    def players_on(self, device: str | None) -> tuple[int, ...]:
        return tuple(p.id for p in self.players if device is not None and p.device == device)

    def next_seats(self) -> tuple[int, ...]:
        """Who would play if a game started now. Where room is short, people come before bots."""
        staying = [player for player in self.players if not player.left]
        people_first = sorted(staying, key=lambda player: player.bot is not None)
        chosen = {player.id for player in people_first[: self.settings.rules.max_players]}
        return tuple(player.id for player in staying if player.id in chosen)
