"""The terms of a deal: just what bears on who pays, and the moves that they settle outright."""

from typing import Literal, Self

from msgspec import Struct

from coucou.game.cards import RANKS, SUITS, PackSize, Rank
from coucou.game.events import Move
from coucou.game.rules import Rules
from coucou.game.view import View


class Terms(Struct, frozen=True):
    """Deals on equal terms are the same puzzle, whatever their rules are called."""

    pack: PackSize
    players: int
    dealer_cards: Literal[1, 3]
    dealer_turn: Literal["never", "always", "after-ace"]
    king_refuses: bool
    talon_king_blocks: bool
    ties: Literal["all", "first", "last"]
    all_tied_void: bool
    """Whether it can happen that everyone holds the same rank and nobody pays."""

    @classmethod
    def of(cls, rules: Rules, pack: PackSize, players: int, *, last_chips: bool = False) -> Self:
        """`last_chips` says that everyone in the deal is down to one chip."""
        void = rules.all_tied == "void" or (rules.all_tied == "replay" and last_chips)
        return cls(
            pack,
            players,
            rules.dealer_cards,
            rules.dealer_turn,
            rules.king != "plain",
            rules.talon_king_blocks,
            rules.ties,
            void and rules.ties == "all" and players <= len(SUITS),
        )

    @classmethod
    def seen_in(cls, view: View) -> Self:
        return cls.of(view.rules, view.pack, len(view.order), last_chips=max(view.chips) == 1)

    @property
    def rules(self) -> Rules:
        """A set of rules that gives these terms, whatever the chips."""
        return Rules(
            min_players=self.players,
            pack=self.pack,
            dealer_cards=self.dealer_cards,
            dealer_turn=self.dealer_turn,
            king="called" if self.king_refuses else "plain",
            talon_king_blocks=self.talon_king_blocks,
            ties=self.ties,
            all_tied="void" if self.all_tied_void else "split",
        )

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return RANKS[self.pack]

    @property
    def turns(self) -> int:
        """How many positions can have a turn. The last of them swaps with the talon."""
        return self.players - (self.dealer_turn == "never")

    def has_turn(self, history: str, holds: Rank) -> bool:
        """Whether the position after `history` gets to choose."""
        if len(history) >= self.turns or history.endswith("r"):
            return False
        if len(history) == self.players - 1 and self.dealer_turn == "after-ace":
            return history.endswith("s") and holds is Rank.ACE
        return True

    def letters_after(self, history: str) -> str:
        """The letters that can come next."""
        if history.endswith("r"):
            return "-"
        return "ksr" if self.king_refuses else "ks"

    def could_have_given(self, history: str) -> tuple[Rank | None, ...]:
        """What the position after `history` may have given away: a rank, or only None."""
        if not history.endswith("s"):
            return (None,)
        return self.ranks[:-1] if self.king_refuses else self.ranks

    def is_safe(self, holds: Rank, gave: Rank | None) -> bool:
        """Whether keeping is certain to cost nothing, however the others play."""
        if gave is not None and gave < holds:
            return True
        if gave == holds and (self.ties == "first" or (self.all_tied_void and self.players == 2)):
            return True
        # At a large table there may be too few cards as high as this one to go round.
        return len(SUITS) * sum(rank >= holds for rank in self.ranks) < self.players

    def sure_move(self, holds: Rank, gave: Rank | None) -> Move | None:
        """The move to make whatever has happened so far, if there is one."""
        if holds is Rank.KING or self.is_safe(holds, gave):
            return Move.KEEP
        if holds is Rank.ACE or (gave is not None and self.players == 2):
            return Move.SWAP
        return None
