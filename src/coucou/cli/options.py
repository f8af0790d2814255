"""Options that several commands share."""

import os
from typing import Annotated

import typer

from coucou.files.house_rules import read_house_rules, typed_option
from coucou.game.errors import CoucouError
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
    """A variant or a house-rules file, and on top of it the flags that were given."""
    flags = {"pack": pack, "chips": chips, "stake": stake}
    given = {key: typed_option(key, value) for key, value in flags.items() if value is not None}
    return with_house_rules(_named_or_read(name_or_file), given)


def _named_or_read(name_or_file: str) -> Rules:
    # Variants are found by their letters alone, so ./here has to be told from here first.
    if set(name_or_file).isdisjoint("./\\"):
        try:
            return find_variant(name_or_file)
        except CoucouError:
            if not os.path.isfile(name_or_file):  # noqa: PTH113 - Path raises on a long name
                raise
    return read_house_rules(name_or_file)
