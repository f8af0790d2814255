"""What can happen to a table. These are stored, so their names and fields are a format."""

from msgspec import Struct

from coucou.game.cards import Card
from coucou.game.events import Move
from coucou.table.state import Settings


class _Fact(Struct, frozen=True, gc=False, tag=True):
    pass


class Joined(_Fact, frozen=True):
    name: str
    device: str | None
    bot: str | None


class Removed(_Fact, frozen=True):
    player: int


class Reordered(_Fact, frozen=True):
    players: tuple[int, ...]


class Configured(_Fact, frozen=True):
    settings: Settings


class Locked(_Fact, frozen=True):
    locked: bool


class StoodIn(_Fact, frozen=True):
    player: int
    stand_in: bool


class HandedOver(_Fact, frozen=True):
    host: int


class Deputised(_Fact, frozen=True):
    deputy: int | None


class Claimed(_Fact, frozen=True):
    player: int
    device: str


class ClaimAnswered(_Fact, frozen=True):
    claim: int
    approved: bool


class Started(_Fact, frozen=True):
    seats: tuple[int, ...]
    first_dealer: int


class Shuffled(_Fact, frozen=True):
    cards: tuple[Card, ...]


class Moved(_Fact, frozen=True):
    move: Move


class Paused(_Fact, frozen=True):
    paused: bool


class Skipped(_Fact, frozen=True):
    pass


class Cleared(_Fact, frozen=True):
    """The game, won or not, is put away."""


GameFact = Shuffled | Moved | Paused | Skipped
Fact = (
    GameFact
    | Joined
    | Removed
    | Reordered
    | Configured
    | Locked
    | StoodIn
    | HandedOver
    | Deputised
    | Claimed
    | ClaimAnswered
    | Started
    | Cleared
)
