"""From a file to its text, and back."""

import codecs
import os
import tempfile
from pathlib import Path

from coucou.game.errors import CoucouError

LARGEST_FILE = 10_000_000

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def read_bytes(path: Path) -> bytes:
    """The file, or just enough of it for `decode` to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CoucouError(f"cannot read the file: {_cause(error)}") from None


def decode(data: bytes) -> str:
    """The text, with no byte-order mark and one kind of line ending."""
    if len(data) > LARGEST_FILE:
        raise CoucouError(f"the file is too large: the limit is {LARGEST_FILE // 10**6} MB")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # The same bytes are French in one old code page and Russian in another.
        line = data[: error.start].decode(encoding).count("\n") + 1
        raise CoucouError(
            f"line {line}: this is not {encoding.upper()} text; save the file as UTF-8"
        ) from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise CoucouError("the file is empty")
    return text


def write_atomically(path: Path, text: str) -> None:
    """Whatever happens, `path` holds either its old text or all of the new."""
    try:
        target = Path(os.path.realpath(path))
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".coucou-", suffix=".tmp")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise CoucouError(f"{path}: cannot write the file: {_cause(error)}") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Both formats begin with an ASCII character, which UTF-16 pads with a zero.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(data[:2].find(0), "utf-8")


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
