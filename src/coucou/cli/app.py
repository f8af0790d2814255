"""The `coucou` command."""

import sys

import typer

from coucou.cli.serve import serve
from coucou.game.errors import CoucouError

app = typer.Typer(
    help="Coucou, the old French card game: one card each, keep or swap, lowest pays.",
    pretty_exceptions_enable=False,
)


@app.callback()
def coucou() -> None:
    pass


app.command()(serve)


def main() -> None:
    try:
        app(prog_name="coucou")
    except CoucouError as error:
        print(f"coucou: {error}", file=sys.stderr)
        sys.exit(2)
