"""How a deal ends: the last turn, the talon, the dealer's card and the showdown.

None of it depends on the strategy or the history, so it is worked out once for all sweeps.
"""

import numpy as np

from coucou.analysis.multisets import Floats, Indices, Multisets
from coucou.bots.terms import Terms
from coucou.game.cards import SUITS

REACHED, MOVER_PAYS, DEALER_PAYS, LOWEST_PAYS = EVENTS = range(4)
"""`LOWEST_PAYS`: the earlier player who would pay as things stand does pay in the end."""


class Endings:
    """The chance of the cards, in one order, and of each event after a keep and after a swap."""

    def __init__(self, terms: Terms, sets: list[Multisets]) -> None:
        self._sets = sets
        earlier, with_held, seen = sets[-3:]
        held, talon = np.ogrid[: len(terms.ranks), : len(terms.ranks)]
        blocked = (talon == len(terms.ranks) - 1) & terms.talon_king_blocks
        finals = np.broadcast_arrays(held, np.where(blocked, held, talon))
        dealer = _dealer_at_least(terms, seen)
        self._drawn = drawn = with_held.plus[earlier.plus]
        events = [_showdown(terms, earlier, final, dealer, drawn) for final in finals]
        self._events = np.stack(events, axis=1) * seen.chance[drawn]
        # The last to move may be a dealer whose own card, kept or given, was the best of three.
        chooses = dealer is None and terms.dealer_cards > 1
        self._bias = _best_of_three_bias(seen) if chooses else np.ones(seen.counts.shape)

    def own(self) -> Floats:
        """By event, move, the card held and the multiset of earlier cards."""
        held = np.arange(self._drawn.shape[1])[:, None]
        return _over_the_talon(self._events, self._bias[self._drawn, held])

    def passed(self, givable: int) -> Floats:
        """By event, move, the card held, the card given and the multiset of the other cards."""
        by_given = [
            _over_the_talon(self._events[:, :, rows], self._bias[self._drawn[rows], given])
            for given, rows in enumerate(self._sets[-4].plus.T[:givable])
        ]
        return np.stack(by_given, axis=3)


def _over_the_talon(events: Floats, weights: Floats) -> Floats:
    summed: Floats = np.einsum("eamxt,mxt->eaxm", events, weights, order="C")
    return summed


def _showdown(
    terms: Terms, earlier: Multisets, final: Indices, dealer: Floats | None, drawn: Indices
) -> Floats:
    """The chance of each event, by the earlier cards, the card held and the top of the talon."""
    lowest, highest = earlier.lowest[:, None, None], earlier.highest[:, None, None]
    # A tie spares the later player under `first`, and the earlier one under `last`.
    spares_later, spares_earlier = terms.ties == "first", terms.ties == "last"
    mover_pays = (final + spares_later <= lowest).astype(float)
    lowest_pays = (final >= lowest + spares_earlier).astype(float)
    all_tied = ((highest <= final) & (final <= lowest) & terms.all_tied_void).astype(float)
    events = np.zeros((len(EVENTS), *drawn.shape))
    if dealer is not None:
        mover_pays *= dealer[drawn, final + spares_earlier]
        lowest_pays *= dealer[drawn, lowest + spares_earlier]
        all_tied *= dealer[drawn, final] - dealer[drawn, final + 1]
        spared = dealer[drawn, np.minimum(lowest, final) + 1 - spares_later]
        events[DEALER_PAYS] = 1 - spared - all_tied
    events[REACHED] = 1
    events[MOVER_PAYS] = mover_pays - all_tied
    events[LOWEST_PAYS] = lowest_pays - all_tied
    return events


def _dealer_at_least(terms: Terms, seen: Multisets) -> Floats | None:
    """For a dealer with no turn: the chance of a rank or better, given all the other cards."""
    if terms.dealer_turn != "never":
        return None
    below = _left_below(seen)
    chance = 1 - _ordered(below, terms.dealer_cards) / _ordered(below[:, -1:], terms.dealer_cards)
    # A tie with the empty multiset's `lowest` looks one rank further still.
    return np.pad(chance, ((0, 0), (0, 1)))


def _best_of_three_bias(seen: Multisets) -> Floats:
    """How much likelier one of the cards seen is as the best of three than as a single card."""
    below = _left_below(seen)
    lower, equal, left = below[:, :-1], np.diff(below), below[:, -1:]
    # It may come first, second or third, but of equal ranks only the first dealt is kept.
    discards = 3 * _ordered(lower, 2) + 3 * lower * equal + _ordered(equal, 2)
    return discards / _ordered(left, 2)


def _left_below(seen: Multisets) -> Floats:
    """How many unseen cards are under each rank, and in a last column how many there are."""
    return np.pad((len(SUITS) - seen.counts).cumsum(axis=1, dtype=float), ((0, 0), (1, 0)))


def _ordered(cards: Floats, draws: int) -> Floats:
    """The number of ways to draw so many of these cards, one after another."""
    ways: Floats = np.prod([cards - drawn for drawn in range(draws)], axis=0)
    return ways
