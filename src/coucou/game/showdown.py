"""Who pays, and who takes the pot."""

from collections.abc import Mapping, Sequence

from coucou.game.cards import Card, Rank
from coucou.game.events import Showdown, Verdict, Won
from coucou.game.rules import Rules


def show_down(rules: Rules, hands: Mapping[int, Card], chips: Sequence[int]) -> Showdown:
    """Settle a deal. `hands` maps each seat still in to its card, in turn order."""
    losers, verdict = _who_pays(rules, hands, chips)
    losers.sort()
    return Showdown(
        hands=tuple(map(hands.get, range(len(chips)))),
        losers=tuple(losers),
        verdict=verdict,
        heres=tuple(s for s in losers if rules.call == "her" and hands[s].rank is Rank.ACE),
        chips=tuple([count - (seat in losers) for seat, count in enumerate(chips)]),
    )


def _who_pays(
    rules: Rules, hands: Mapping[int, Card], chips: Sequence[int]
) -> tuple[list[int], Verdict]:
    lowest = min([card.rank for card in hands.values()])
    tied = [seat for seat, card in hands.items() if card.rank is lowest]
    if len(tied) == 1:
        return tied, "lowest"
    if rules.ties == "first":
        return tied[:1], "first"
    if rules.ties == "last":
        return tied[-1:], "last"
    if len(tied) == len(hands):
        all_out = all(chips[seat] == 1 for seat in tied)
        if rules.all_tied == "void" or (rules.all_tied == "replay" and all_out):
            return [], "nobody"
    return tied, "tied"


def award_pot(rules: Rules, showdown: Showdown) -> Won | None:
    """The end of the game, if this showdown brings it."""
    still_in = tuple([seat for seat, count in enumerate(showdown.chips) if count])
    if len(still_in) > 1:
        return None
    winners = still_in or showdown.losers
    share, odd_tokens = divmod(rules.stake * len(showdown.chips), len(winners))
    winnings = [-rules.stake] * len(showdown.chips)
    for place, seat in enumerate(winners):
        winnings[seat] += share + (place < odd_tokens)
    return Won(winners, tuple(winnings))
