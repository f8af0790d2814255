"""Options that several commands share."""

from typing import Annotated

import typer

from coucou.game.rules import Rules
from coucou.game.variants import find_variant, with_house_rules

RulesOption = Annotated[
    str, typer.Option("--rules", metavar="NAME-OR-FILE", help="A variant, or a house-rules file.")
]
PackOption = Annotated[str | None, typer.Option(metavar="auto|32|52", help="The pack.")]
ChipsOption = Annotated[int | None, typer.Option(help="Chips each, 1 to 50.")]
StakeOption = Annotated[int | None, typer.Option(help="Play tokens that each pays into the pot.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON.")]


def choose_rules(
    name_or_file: str, pack: str | None = None, chips: int | None = None, stake: int | None = None
) -> Rules:
    flags = {"pack": int(pack) if pack in ("32", "52") else pack, "chips": chips, "stake": stake}
    given = {option: value for option, value in flags.items() if value is not None}
    return with_house_rules(find_variant(name_or_file), given)
