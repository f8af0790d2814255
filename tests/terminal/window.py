"""The real `coucou`, in a pseudo-terminal or behind pipes."""

import os
import re
import signal
import subprocess
import sys
import time

import pexpect
import pyte

PATIENCE = 60
COUCOU = [sys.executable, "-m", "coucou"]
_ALTERNATE_SCREEN = re.compile(rb"(\x1b\[\?1049[hl])")
_UNFINISHED_CODE = re.compile(rb"\x1b(\[[?0-9]*)?\Z")
_OF_THE_USER = ("LC_", "LANG", "NO_COLOR", "COLORTERM", "COLUMNS", "LINES", "PYTHONIO", "PYTHONUTF")


def environment(home, **settings):
    """A UTF-8 colour terminal, for someone whose data folder is under `home`."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith(_OF_THE_USER)}
    own = {"HOME": str(home), "XDG_DATA_HOME": str(home / "data")}
    return {**kept, **own, "LANG": "C.UTF-8", "TERM": "xterm-256color", **settings}


def piped(home, *words, answers="", **settings):
    return subprocess.run(
        [*COUCOU, *map(str, words)],
        input=answers,
        capture_output=True,
        encoding="utf-8",
        env=environment(home, **settings),
        cwd=home,
        timeout=PATIENCE,
    )


class Window:
    """What a person would see: pyte, plus the alternate screen that it lacks."""

    def __init__(self, home, *words, columns=80, rows=24, **settings):
        self.raw = b""
        self.main, self.alternate = (pyte.HistoryScreen(columns, rows, 10**5) for _ in range(2))
        self.screen = self.main
        self._streams = {id(s): pyte.ByteStream(s) for s in (self.main, self.alternate)}
        self._held = b""
        self._typed_at = 0
        self.child = pexpect.spawn(
            COUCOU[0],
            [*COUCOU[1:], *map(str, words)],
            env=environment(home, **settings),
            cwd=home,
            dimensions=(rows, columns),
        )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0

    @property
    def text(self):
        """The screen on show, with its scrollback."""
        return text_of(self.screen)

    @property
    def news(self):
        """The words written since the last line was typed, on one line."""
        written = self.raw[self._typed_at :].decode(errors="replace")
        return " ".join(re.sub(r"\x1b\[[?0-9;]*[A-Za-z]", "", written).split())

    def type(self, line):
        self._typed_at = len(self.raw)
        self.child.send(f"{line}\r".encode())

    def answer(self, line):
        """Type a line at the prompt, and give what is written up to the next one or the end."""
        self.prompted()
        self.type(line)
        self.prompted()
        return self.news

    def prompted(self):
        """False if the program ends instead."""
        return self._read_until(lambda: self.news.endswith(">"))

    def shows(self, words):
        assert self._read_until(lambda: words in self.news), f"no {words!r} in:\n{self.text}"

    def ended(self):
        """Wait for the end, and give the exit status."""
        self._read_until(lambda: False)
        return self.child.wait()

    def close(self):
        self.child.kill(signal.SIGKILL)
        self.child.wait()
        self.child.close()

    def _read_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            try:
                self._show(self.child.read_nonblocking(65536, max(0, deadline - time.monotonic())))
            except pexpect.EOF:
                return False
            except pexpect.TIMEOUT:
                raise AssertionError(f"stuck at:\n{self.text}") from None
        return True

    def _show(self, data):
        self.raw += data
        data = self._held + data
        cut = unfinished.start() if (unfinished := _UNFINISHED_CODE.search(data)) else len(data)
        self._held = data[cut:]
        for part in _ALTERNATE_SCREEN.split(data[:cut]):
            if _ALTERNATE_SCREEN.fullmatch(part):
                self.screen = self.alternate if part.endswith(b"h") else self.main
            else:
                # pyte drops the rest of a write at a character of no width that is not an accent.
                for piece in re.split(rb"(?=[\xc2-\xf4])|(?<=[\x80-\xbf])(?=[\0-\x7f])", part):
                    self._streams[id(self.screen)].feed(piece)


def rows_of(screen):
    """Each line of the scrollback and the screen, as a list of its cells."""
    lines = [*screen.history.top, *(screen.buffer[row] for row in range(screen.lines))]
    return [[line[column] for column in range(screen.columns)] for line in lines]


def text_of(screen):
    return "\n".join("".join(cell.data for cell in row).rstrip() for row in rows_of(screen)).strip()
