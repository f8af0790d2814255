from functools import partial

import pytest

from tests.terminal.window import Window, piped


@pytest.fixture
def window(tmp_path):
    """Starts `coucou` in a terminal, in the test's own folder."""
    opened = []

    def open_window(*words, **settings):
        opened.append(Window(tmp_path, *words, **settings))
        return opened[-1]

    yield open_window
    for each in opened:
        each.close()


@pytest.fixture
def pipe(tmp_path):
    return partial(piped, tmp_path)
