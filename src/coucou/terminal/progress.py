"""A progress bar on standard error, for long computations."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(label: str, total: float = 1) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with how much is done. Only a terminal is shown anything."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    # Rich takes as long to import as a small table takes to solve.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    hidden = console.is_dumb_terminal
    with Progress(console=console, transient=True, redirect_stdout=False, disable=hidden) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
