"""What may be written to this terminal, and in which language. Quick to import."""

import codecs
import io
import locale
import os
import re
import sys

from coucou.text.catalog import DEFAULT_LANGUAGE, languages

# Controls, line separators, lone surrogates and the marks that reverse the text around them.
_ACTIVE = re.compile("[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """Someone else's text, with nothing left in it that a terminal would obey."""
    return _ACTIVE.sub("\ufffd", text)


def report(error: object) -> None:
    """One plain message on standard error."""
    print("coucou:", "\n".join(map(inert, str(error).split("\n"))), file=sys.stderr)


def spell_out_missing_letters() -> None:
    """Have the output streams write `Cuckoo` as `Ku-ku` where they have no Cyrillic, and so on."""
    codecs.register_error("transliterate", _transliterate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Python writes UTF-8 even in the C locale, which a terminal may have set in earnest.
            guessed = os.name == "posix" and stream.isatty() and not _encoding_was_chosen()
            encoding = locale.getencoding() if guessed else stream.encoding
            stream.reconfigure(encoding=encoding, errors="transliterate")


def as_written(text: str) -> str:
    """The text as standard output will spell it."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, sys.stdout.errors or "replace").decode(encoding)


def locale_language() -> str:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of them, and has names such as French_France.
    chosen = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    wanted = (name[:2].lower() for name in (*os.environ.get("LANGUAGE", "").split(":"), chosen))
    return next((language for language in wanted if language in languages()), DEFAULT_LANGUAGE)


def _encoding_was_chosen() -> bool:
    return bool(os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8"))


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end].replace("«", '"').replace("»", '"')
    return anyascii(missing) or "?", error.end
