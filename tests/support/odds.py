"""The known values of tests/cases/odds.json."""

import json
from pathlib import Path

from coucou.game.variants import VARIANTS, with_house_rules

ODDS = json.loads((Path(__file__).parents[1] / "cases" / "odds.json").read_text("utf-8"))


def variant(name, pack):
    return with_house_rules(VARIANTS[name], {"pack": pack})
