"""How long a game will take."""

from math import sqrt

from msgspec.structs import replace

from coucou.game.rules import Rules
from coucou.pace import PAUSES, Pace

LONG_GAME_MINUTES = 45
_SECONDS_TO_DECIDE = 4.6


def expected_size(rules: Rules, players: int) -> tuple[float, float]:
    """The deals and the turns in a game: a rough curve, which a test holds to real games."""
    chips_paid = players * rules.chips - sqrt(rules.chips)
    mean_players = 2 + (players - 2) * (1 - 0.5 / rules.chips**0.4)
    # With more cards of each rank on the table, ties cost several chips at once.
    ranks = rules.pack_for(players) / 4
    payers = 1 + 0.4 * mean_players / ranks if rules.ties == "all" else 1
    deals = chips_paid / payers
    return deals, deals * (mean_players - (rules.dealer_turn != "always"))


def minutes(rules: Rules, pace: Pace, people: int, bots: int) -> int:
    """Seats that are missing up to the rules' minimum count as bots."""
    players = max(people + bots, rules.min_players)
    deals, turns = expected_size(rules, players)
    pauses = PAUSES[pace]
    turn = (people * _SECONDS_TO_DECIDE + (players - people) * pauses.bot) / players
    return max(1, round((deals * (pauses.dealing + pauses.showdown) + turns * turn) / 60))


def suggested_chips(rules: Rules, pace: Pace, people: int, bots: int) -> int | None:
    """Fewer chips, if the game looks long: the most that keep it in bounds."""
    chips = rules.chips
    while (
        chips > 1 and minutes(replace(rules, chips=chips), pace, people, bots) > LONG_GAME_MINUTES
    ):
        chips -= 1
    return chips if chips < rules.chips else None
