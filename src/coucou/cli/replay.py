"""`coucou replay`"""

import json
from typing import Annotated

import msgspec
import typer

from coucou.cli.options import JsonOption, LanguageOption, choose_language, load_record
from coucou.game.errors import CoucouError
from coucou.game.record import Record, result
from coucou.terminal.streams import report


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records or saved games.")],
    with_review: Annotated[
        bool, typer.Option("--review", help="Add the costly decisions, luck and skill.")
    ] = False,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Check and retell recorded games.

    Example: coucou replay sunday.json --review
    """
    language = choose_language(lang)
    failed = False
    for file in files:
        try:
            record = load_record(file)
        except CoucouError as error:
            report(error)
            failed = True
            continue
        if as_json:
            _print_json(record, with_review)
        else:
            _retell(record, with_review, language, file if len(files) > 1 else None)
    if failed:
        raise typer.Exit(2)


def _print_json(record: Record, with_review: bool) -> None:
    outcome = result(record)
    if with_review:
        from coucou.analysis.review import review

        outcome["review"] = msgspec.to_builtins(review(record))
    print(json.dumps(outcome), flush=True)


def _retell(record: Record, with_review: bool, language: str, title: str | None) -> None:
    from coucou.terminal.retelling import retell
    from coucou.terminal.screen import Screen

    screen = Screen(language)
    retell(screen, record, title)
    if with_review:
        from coucou.analysis.review import review
        from coucou.terminal.progress import progress_bar
        from coucou.terminal.review import print_review

        with progress_bar(screen.catalog("review.working")) as advance:
            reviewed = review(record, advance)
        print_review(screen, reviewed)
