"""The messages on the wire. docs/protocol.md tells how they fit together.

A field that an earlier release lacked has a default, so that either side can be the older one.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from coucou.game.events import Event, Move, Mover
from coucou.game.places import Places
from coucou.game.rules import Rules
from coucou.game.story import Story
from coucou.names import NameFault
from coucou.pace import Pace

VERSION = 1
RELEASE = "1.2.0"

Token = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,128}\Z")]
TypedName = Annotated[str, Meta(max_length=1000)]
CommandId = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,40}\Z")]
Word = Annotated[str, Meta(max_length=40)]
Number = Annotated[int, Meta(ge=0, lt=2**31)]
Options = dict[Word, Word | int | bool]

TransferKind = Literal["seat_given", "seat_allowed", "seat_unattended", "seat_restored"]
"""A seat changed devices: by its old device's consent, by the host's word, because nobody was
there to answer, or because such a transfer was undone."""
HostingKind = Literal["handed_over", "host_left", "host_away", "host_back"]
AwardKind = Literal["guesses", "cuckoos", "passed_on", "swaps", "payments"]

RejectionCode = (
    NameFault
    | Literal[
        "malformed",
        "unsupported_version",
        "wrong_origin",
        "unknown_table",
        "table_damaged",
        "server_outdated",
        "storage_unavailable",
        "too_fast",
        "too_many_tables",
        "too_many_guesses",
        "server_full",
        "too_many_watchers",
        "table_full",
        "table_locked",
        "not_host",
        "host_only",
        "not_at_table",
        "not_your_seat",
        "not_your_turn",
        "stale_turn",
        "stale_game",
        "card_withheld",
        "ahead_off",
        "still_playing",
        "paused",
        "game_in_progress",
        "no_game",
        "too_few_players",
        "bad_rules",
        "bad_order",
        "unknown_bot",
        "unknown_player",
        "unknown_claim",
        "not_a_person",
        "people_still_playing",
        "hints_off",
        "no_hint",
        "no_record",
    ]
)


class Rejection(Exception):
    """A request that changes nothing. `detail` is English, for the client's programmer."""

    def __init__(self, code: RejectionCode, detail: str = "") -> None:
        super().__init__(code)
        self.code = code
        self.detail = detail


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


# What a client sends


class NewTable(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of `POST api/tables`. With `solo`, bots fill the table and the game starts.

    The last three change the server's defaults, as `Configure` would.
    """

    name: TypedName
    token: Token
    solo: bool = False
    variant: Word | None = None
    options: Options = {}
    pace: Pace | None = None


class _Request(
    Struct, frozen=True, gc=False, tag=_snake_case, forbid_unknown_fields=True, omit_defaults=True
):
    pass


class Hello(_Request, frozen=True):
    """The first message on a socket. Without a token, the socket only watches."""

    version: int
    token: Token | None = None


class Ping(_Request, frozen=True):
    pass


class Resync(_Request, frozen=True):
    """Ask for a new snapshot."""


class AskHint(_Request, frozen=True):
    id: CommandId
    turn: Number


class _AboutGame(_Request, frozen=True, kw_only=True):
    game: Number | None = None
    """`TableInfo.games` as the sender saw it, so that a late tap cannot land on another game."""


class _Command(_AboutGame, frozen=True):
    id: CommandId


class OfAnyGame(_Command, frozen=True):
    """It means the same whichever game is on, so our clients send it without `game`."""


class Join(OfAnyGame, frozen=True):
    """Add a player on this device, which may have others."""

    name: TypedName


class Play(_Command, frozen=True):
    turn: Number
    move: Move


class DecideAhead(_Command, frozen=True):
    """Choose the move of a seat whose turn is still to come. None takes the choice back."""

    turn: Number
    seat: Number
    move: Move | None


class GoOn(_Command, frozen=True):
    """Everyone on this device has seen the showdown."""

    turn: Number


class Guess(_Command, frozen=True):
    """`player`, who is not in this deal, expects `seat` to pay."""

    turn: Number
    player: Number
    seat: Number


class Claim(OfAnyGame, frozen=True):
    """Ask for a player to be moved to this device: with `together`, all who share theirs."""

    player: Number
    together: bool = False


class AnswerClaim(OfAnyGame, frozen=True):
    """From the seat's own device or the host's. The claimant may send a no, to withdraw."""

    claim: Number
    approve: bool


class UndoTransfer(OfAnyGame, frozen=True):
    """Fetch back players who were moved off this device without its consent."""

    players: Annotated[tuple[Number, ...], Meta(min_length=1)]


class AcceptTransfer(OfAnyGame, frozen=True):
    """Give up the right to fetch these players back."""

    players: Annotated[tuple[Number, ...], Meta(min_length=1)]


class ComeBack(OfAnyGame, frozen=True):
    """A player who left from this device returns, with their score."""

    player: Number


class SitOut(OfAnyGame, frozen=True):
    """Miss the coming games, or be dealt in again."""

    player: Number
    sitting_out: bool


class Rename(OfAnyGame, frozen=True):
    player: Number
    name: TypedName


class DeclareProgram(OfAnyGame, frozen=True):
    """Show the table whether a program on this device makes the player's moves."""

    player: Number
    program: bool


class TakeBack(OfAnyGame, frozen=True):
    """Relieve the bot that stands in for one of this device's players."""

    player: Number


class Remove(_Command, frozen=True):
    """The host removes anyone, and others their own players."""

    player: Number


class Skip(_Command, frozen=True):
    """Run a game in which only bots are left to its end."""


class HostCommand(_Command, frozen=True):
    pass


class AddBot(HostCommand, frozen=True):
    bot: Word | None = None


class Configure(HostCommand, frozen=True):
    """Change what is given. `variant` resets the rules, then `options` override them."""

    variant: Word | None = None
    options: Options = {}
    pace: Pace | None = None
    timer: Annotated[int, Meta(ge=0, le=600)] | None = None
    hints: bool | None = None
    decide_ahead: bool | None = None


class Reorder(HostCommand, frozen=True):
    players: tuple[Number, ...]


class Start(HostCommand, frozen=True):
    """`if_short` says what to do about too few players."""

    if_short: Literal["refuse", "add_bots", "lower_minimum"] = "refuse"
    only_present: bool = False
    """Deal in `TableInfo.lineup`, which leaves out those who have not come this evening."""


class EndGame(HostCommand, frozen=True):
    """Return to the lobby. A game in progress has no winner and returns the stakes."""

    turn: Number | None = None
    """If it is given, the command is rejected once that turn's deal is over."""


class FinishEvening(HostCommand, frozen=True):
    """Show the finale. The next game begins a new evening."""


class CloseFinale(HostCommand, frozen=True):
    """Return to the lobby."""


class Pause(HostCommand, frozen=True):
    paused: bool


class Lock(HostCommand, OfAnyGame, frozen=True):
    locked: bool


class StandIn(HostCommand, frozen=True):
    player: Number


class HandOver(HostCommand, frozen=True):
    player: Number


Command = (
    Join
    | Play
    | DecideAhead
    | GoOn
    | Guess
    | Claim
    | AnswerClaim
    | UndoTransfer
    | AcceptTransfer
    | ComeBack
    | SitOut
    | Rename
    | DeclareProgram
    | TakeBack
    | Remove
    | Skip
    | AddBot
    | Configure
    | Reorder
    | Start
    | EndGame
    | FinishEvening
    | CloseFinale
    | Pause
    | Lock
    | StandIn
    | HandOver
)
Request = Hello | Ping | Resync | AskHint | Command


# What the server sends


class PlayerInfo(Struct, frozen=True):
    id: int
    name: str
    bot: str | None
    stand_in: bool
    """A bot plays for this person."""
    left: bool
    plays_next: bool
    """The next game has room for this player."""
    wins: int
    tokens: int
    games: int = 0
    right_guesses: int = 0
    sitting_out: bool = False
    waits: int | None = None
    """How many games will start before this player's next. None if no seat is in sight."""
    program: bool = False
    """A program on this player's device makes the moves."""
    group: int | None = None
    """The same number for all the players of one device."""
    points: int = 0
    absent: bool = False
    """This person has not come to the table since the last evening ended."""


class ClaimInfo(Struct, frozen=True):
    id: int
    player: int
    players: tuple[int, ...] = ()
    """All who would move, `player` first."""


class Notice(Struct, frozen=True):
    """Seats moved, or the host's powers did: then `players` is who gained and who lost them."""

    id: int
    kind: TransferKind | HostingKind
    players: tuple[int, ...]
    names: tuple[str, ...]


class Length(Struct, frozen=True):
    """One choice of how long to play. `options` is ready for `Configure`."""

    options: Options
    minutes: int


class Lineup(Struct, frozen=True):
    """The next game as `Start` with `only_present` begins it."""

    waits: dict[int, int]
    """By player, how many games will start before theirs. Those with 0 are dealt in."""
    pack: int
    minutes: int
    lengths: tuple[Length, ...]
    """Each short one has a play-off. Empty while a game is in progress."""


class Standing(Struct, frozen=True, gc=False):
    """A row of the standings. Equals share a rank."""

    player: int
    rank: int
    points: int
    games: int
    wins: int
    tokens: int
    right_guesses: int


class Award(Struct, frozen=True):
    kind: AwardKind
    players: tuple[int, ...]
    count: int


class Finale(Struct, frozen=True):
    podium: tuple[Standing, ...]
    awards: tuple[Award, ...]


class EveningInfo(Struct, frozen=True):
    began: int | None
    """In Unix seconds. The tally of a table from release 1.0 or 1.1 has no date."""
    over: bool
    """The next game begins a new evening."""
    standings: tuple[Standing, ...]
    best_guessers: tuple[int, ...]
    finale: Finale | None
    """Given while it should be on the screens."""


class Choice(Struct, frozen=True, gc=False):
    """A move decided ahead."""

    seat: int
    move: Move


class GuessInfo(Struct, frozen=True, gc=False):
    player: int
    seat: int


class GameInfo(Struct, frozen=True):
    number: int
    rules: Rules
    pack: int
    pot: int
    seats: tuple[int, ...]
    """The player's id for each seat."""
    skipping: bool
    withheld: tuple[int, ...] = ()
    """Seats that moved without consent in this deal, which a stand-in finishes unseen."""
    won_by_stand_in: tuple[int, ...] = ()
    """Winning seats that get their tokens, but not the win."""


class TableInfo(Struct, frozen=True):
    host: int | None
    """Who has the host's powers now."""
    players: tuple[PlayerInfo, ...]
    """In seating order. Someone who has left is listed until their game is cleared away, and
    while a device claims them."""
    rules: Rules
    """For the next game."""
    pace: Pace
    timer: int
    """Seconds for a turn, or 0 for no limit."""
    hints: bool
    locked: bool
    paused: bool
    claims: tuple[ClaimInfo, ...]
    minutes: int
    """The next game's estimated length."""
    suggested_chips: int | None
    """Given when the next game looks long."""
    has_record: bool
    game: GameInfo | None
    """None in the lobby. A won game stays until the next starts or the host ends it."""
    games: int | None = None
    """How many have begun."""
    records: tuple[int, ...] = ()
    """The numbers of the games that can be reviewed."""
    away_host: int | None = None
    """The host for whom `host` is only the deputy."""
    decide_ahead: bool = False
    lengths: tuple[Length, ...] = ()
    """Empty while a game is in progress."""
    moot: dict[str, str] = {}
    """The next game's meaningless options, each with the option that makes it so."""
    departed: tuple[PlayerInfo, ...] = ()
    """Those who have left with a score, and are no longer in `players`."""
    notices: tuple[Notice, ...] = ()
    """The latest few, oldest first."""
    lineup: Lineup = Lineup({}, 0, 0, ())
    evening: EveningInfo | None = None
    """The latest."""
    abandoned: bool = False
    """The host ended the latest game before its rules did."""


class Address(Struct, frozen=True):
    url: str
    network: str
    """The name of the machine's network adapter, or empty."""


class _Reply(Struct, frozen=True, kw_only=True, tag=_snake_case):
    pass


class Snapshot(_Reply, frozen=True):
    version: int
    seq: int
    table: TableInfo
    you: tuple[int, ...]
    """The ids of this device's players."""
    claim: int | None
    """The id of this device's pending claim."""
    turn: int
    remaining: float | None
    """Seconds until the turn timer keeps."""
    events: tuple[Event, ...]
    """The latest deal so far."""
    previous: tuple[Event, ...]
    """The deal before it."""
    offline: tuple[int, ...]
    invitations: tuple[Address, ...]
    """This table's link at each address, the likeliest first."""
    reachable: bool
    """False if the server listens on loopback only, so that phones cannot join."""
    lost: tuple[int, ...] = ()
    """The players whose transfer this device can undo."""
    left: tuple[int, ...] = ()
    """The players who left from this device, and can come back."""
    movers: tuple[Mover, ...] = ()
    """One for each move in `events`."""
    previous_movers: tuple[Mover, ...] = ()
    turns: tuple[int, ...] = ()
    """The seats that the latest deal promised a turn, in order. A King may yet stand."""
    ahead: tuple[Choice, ...] = ()
    """This device's own."""
    guesses: tuple[GuessInfo, ...] = ()
    """This device's own until the showdown, then everyone's."""
    ready: tuple[int, ...] = ()
    """The seats that have tapped to go on."""
    places: Places = ()
    story: Story | None = None
    previous_story: Story | None = None
    release: str | None = None
    """The server's, such as "1.2.0"."""


class Update(_Reply, frozen=True, omit_defaults=True):
    """What is unset has not changed. A deal begins with no choices, guesses or ready seats."""

    seq: int
    turn: int
    events: tuple[Event, ...] = ()
    table: TableInfo | UnsetType = UNSET
    remaining: float | None = None
    mover: Mover = "person"
    """Of the move in `events`, if there is one."""
    turns: tuple[int, ...] | UnsetType = UNSET
    ahead: tuple[Choice, ...] | UnsetType = UNSET
    guesses: tuple[GuessInfo, ...] | UnsetType = UNSET
    ready: tuple[int, ...] | UnsetType = UNSET
    places: Places | UnsetType = UNSET
    story: Story | None = None
    """Of the deal whose showdown is in `events`, unless it was a dull one."""


class Presence(_Reply, frozen=True):
    offline: tuple[int, ...]


class Ack(_Reply, frozen=True):
    """The command is on disk as entry `seq`."""

    id: str
    seq: int


class Rejected(_Reply, frozen=True, tag="refused"):
    id: str | None
    code: RejectionCode
    detail: str


class Hint(_Reply, frozen=True):
    """The chance of paying after each move."""

    id: str
    turn: int
    keep: float
    swap: float
    estimate: bool


class Pong(_Reply, frozen=True):
    pass


Reply = Snapshot | Update | Presence | Ack | Rejected | Hint | Pong
