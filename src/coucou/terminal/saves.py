"""The file that a local game is saved in."""

import os
import secrets
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from coucou.files import write_atomically
from coucou.game.errors import CoucouError
from coucou.game.record import Record, to_json


class SaveFile:
    """Whatever is at `path` now may be replaced, but nothing that is put there later."""

    def __init__(self, path: Path | None) -> None:
        self.path = path or _fresh_path()
        if os.path.exists(self.path) and not self.path.is_file():  # noqa: PTH110 - never raises
            raise CoucouError(f"{self.path}: a game can only be saved in an ordinary file")
        self._ours = _identity(self.path)

    @property
    def exists(self) -> bool:
        return self._ours is not None

    def write(self, record: Record) -> None:
        if _identity(self.path) not in (self._ours, None):
            self.path = _fresh_path()
        write_atomically(self.path, to_json(record))
        self._ours = _identity(self.path)


def _fresh_path() -> Path:
    folder = user_data_path("coucou", appauthor=False) / "games"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CoucouError(f"cannot make {folder} ({error.strerror}): use --save FILE") from None
    return folder / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.json"


def _identity(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
