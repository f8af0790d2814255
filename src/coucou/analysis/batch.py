"""The rules again, over arrays: many deals at once, stepped one position at a time.

An array has one entry for each deal. Cards are ranks, as bytes. A `Batch` never changes, so a
rollout from any point costs no copy. The tests hold all of this to the engine.
"""

from collections.abc import Callable
from math import prod

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from coucou.game.cards import RANKS, SUITS, PackSize, Rank
from coucou.game.rules import Rules

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

LETTERS = "ksr-"
KEPT, SWAPPED, REFUSED, STOOD = range(len(LETTERS))
NO_CARD = 0

# Plain integers, since NumPy would widen a byte array to meet an enum.
_ACE, _KING = int(Rank.ACE), int(Rank.KING)
_CARDS_PER_WORD = 4


def cards_needed(rules: Rules, players: int) -> int:
    """How far down the pack a deal can reach, the top of the talon included."""
    return players + rules.dealer_cards


def draw(random: np.random.Generator, pack: PackSize, count: int, deals: int) -> Bytes:
    """The top `count` cards of as many shuffled packs as `deals`: a row for each card."""
    cards = np.empty((count, deals), np.uint8)
    # Each card's place among those left. One random word holds several, as its digits.
    for first in range(0, count, _CARDS_PER_WORD):
        rows = range(first, min(first + _CARDS_PER_WORD, count))
        word = random.integers(prod(pack - row for row in rows), size=deals, dtype=np.uint32)
        for row in rows:
            rest = word // (pack - row)
            cards[row] = word - rest * (pack - row)
            word = rest
    # Put the cards back one by one, which turns those places into places in the whole pack.
    for row in reversed(range(count - 1)):
        later = cards[row + 1 :]
        later += (later >= cards[row]).view(np.uint8)
    cards //= len(SUITS)
    if left_out := len(Rank) - len(RANKS[pack]):
        cards += (cards > 0).view(np.uint8) * left_out
    cards += _ACE
    return cards


class Batch(Struct, frozen=True, eq=False):
    """Deals to the same number of players, all waiting on the same position."""

    rules: Rules
    hands: tuple[Bytes, ...]
    """By position. Those before `position` are held for good."""
    talon: Bytes
    discards: tuple[Bytes, ...]
    """The middle and the lowest of a three-card dealer's cards."""
    history: tuple[Bytes, ...]
    """For each earlier position, an index into `LETTERS`."""
    gave: Bytes
    """What the previous player took from this position, or `NO_CARD`."""
    acting: Flags
    """Where this position has a turn."""
    last_chips: Flags
    """Where everyone in the deal is down to one chip."""

    @classmethod
    def deal(cls, rules: Rules, cards: Bytes, last_chips: Flags | None = None) -> "Batch":
        """Deal from `cards_needed` rows of cards: the number of players follows from them."""
        others = len(cards) - rules.dealer_cards - 1
        best = cards[others]
        discards: tuple[Bytes, ...] = ()
        if rules.dealer_cards > 1:
            offered = cards[others:-1]
            best, lowest = offered.max(axis=0), offered.min(axis=0)
            discards = (offered.sum(axis=0, dtype=np.uint8) - best - lowest, lowest)
        hands = (*cards[:others], best)
        everywhere = np.ones(len(best), np.bool_)
        if last_chips is None:
            last_chips = ~everywhere
        return cls(
            rules, hands, cards[-1], discards, (), np.zeros_like(best), everywhere, last_chips
        )

    @classmethod
    def shuffled(
        cls, rules: Rules, pack: PackSize, players: int, deals: int, random: np.random.Generator
    ) -> "Batch":
        return cls.deal(rules, draw(random, pack, cards_needed(rules, players), deals))

    @property
    def size(self) -> int:
        return len(self.talon)

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def position(self) -> int:
        return len(self.history)

    @property
    def card(self) -> Bytes:
        """What this position holds."""
        return self.hands[self.position]

    @property
    def turns(self) -> int:
        """How many positions can have a turn. The last of them swaps with the talon."""
        return self.players - (self.rules.dealer_turn == "never")

    @property
    def over(self) -> bool:
        return self.position == self.turns

    def play(self, swap: Flags | bool) -> "Batch":
        """Make this position's moves. `swap` is ignored where the position has no turn."""
        rules, position, mine = self.rules, self.position, self.card
        following = position + 1
        on_talon = following == self.turns
        theirs = self.talon if on_talon else self.hands[following]

        asked = self.acting & swap
        king_refuses = rules.talon_king_blocks if on_talon else rules.king != "plain"
        refused = asked & (theirs == _KING) if king_refuses else np.zeros_like(asked)
        # Arithmetic in place of np.where, which is many times slower on masks like these.
        moved = (asked ^ refused).view(np.uint8)
        change = (mine ^ theirs) * moved
        letter = moved + refused.view(np.uint8) * REFUSED + (~self.acting).view(np.uint8) * STOOD

        hands = list(self.hands)
        hands[position] = mine ^ change
        if not on_talon:
            hands[following] = theirs ^ change
        acting = ~refused
        if rules.dealer_turn == "after-ace" and following == self.players - 1:
            acting = moved.view(np.bool_) & (mine == _ACE)
        history = (*self.history, letter)
        return replace(
            self, hands=tuple(hands), history=history, gave=theirs * moved, acting=acting
        )

    def play_out(self, policy: "Policy") -> "Batch":
        """Play every remaining position."""
        batch = self
        while not batch.over:
            batch = batch.play(policy(batch))
        return batch

    def select(self, deals: NDArray[np.intp] | slice) -> "Batch":
        """Only these deals, by index."""

        def each(rows: tuple[Bytes, ...]) -> tuple[Bytes, ...]:
            return tuple([row[deals] for row in rows])

        return Batch(
            self.rules,
            each(self.hands),
            self.talon[deals],
            each(self.discards),
            each(self.history),
            self.gave[deals],
            self.acting[deals],
            self.last_chips[deals],
        )

    def pays(self) -> Flags:
        """Who pays at the showdown: a row for each position."""
        rules, hands = self.rules, np.array(self.hands)
        pays: Flags = hands == hands.min(axis=0)
        if rules.ties != "all":
            settled = np.zeros(self.size, np.bool_)
            for tied in pays if rules.ties == "first" else pays[::-1]:
                tied &= ~settled
                settled |= tied
        elif rules.all_tied != "split":
            pays &= ~(pays.all(axis=0) & (rules.all_tied == "void" or self.last_chips))
        return pays


Policy = Callable[[Batch], Flags]
"""Where the position to move swaps. It must not look at the others' cards."""
