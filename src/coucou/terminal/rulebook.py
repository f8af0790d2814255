"""The variants, and one set of rules, in sentences."""

from rich.text import Text

from coucou.game.rules import OPTIONS, Rules
from coucou.game.variants import VARIANTS
from coucou.terminal.screen import Screen
from coucou.text.catalog import Catalog


def list_variants(screen: Screen) -> None:
    for name, rules in VARIANTS.items():
        title = screen.catalog(f"variant.{name}.title")
        screen.say(Text.assemble((name, "bold magenta"), f" ({title})"))
        screen.say(f"{screen.catalog(f'variant.{name}.about')} {_players(screen.catalog, rules)}")
        screen.say()
    screen.tell("rules.more")
    screen.show_command("coucou", "rules", "chase-the-ace")


def explain(screen: Screen, rules: Rules) -> None:
    text = screen.catalog
    variant = VARIANTS.get(rules.name, rules)

    def rule(option: str) -> str:
        return text(f"rule.{option}.{_spelled(getattr(rules, option))}")

    stake = text("rule.stake", count=rules.stake) if rules.stake else text("rule.stake.none")
    turns = [rule("direction"), text("rule.turn"), rule("king")]
    showdown = [text("rule.showdown"), rule("ties")]
    if rules.king == "called":
        turns.append(rule("call"))
    elif rules.call == "her":
        showdown.append(text("rule.here"))
    if rules.ties == "all":
        showdown.append(rule("all_tied"))

    screen.heading(text(f"variant.{rules.name}.title" if rules.name in VARIANTS else "menu.rules"))
    if changed := [o for o in OPTIONS if getattr(rules, o) != getattr(variant, o)]:
        house_rules = (f"{option} = {_spelled(getattr(rules, option))}" for option in changed)
        screen.tell("rules.house", style="dim", options=", ".join(house_rules))
    for paragraph in (
        [text("rule.goal")],
        [_players(text, rules), rule("pack"), text("rule.chips", count=rules.chips), stake],
        [rule("dealer_cards")],
        turns,
        [rule("dealer_turn"), rule("talon_king_blocks")],
        [*showdown, text("rule.out")],
    ):
        screen.say(" ".join(paragraph))
        screen.say()


def _players(text: Catalog, rules: Rules) -> str:
    if rules.min_players == rules.max_players:
        return text("rule.players.exactly", count=rules.min_players)
    return text("rule.players", min=rules.min_players, max=rules.max_players)


def _spelled(value: object) -> str:
    return str(value).lower()
