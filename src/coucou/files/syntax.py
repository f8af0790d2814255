"""JSON and TOML text to values, with errors that a person can act on."""

import json
import re
import tomllib

from coucou.files.values import Pairs
from coucou.game.errors import CoucouError, quoted

_DEEPEST = 100

# The quantifiers are possessive and a closing quote is optional, so each is one pass.
_JSON_TEXT = r'"(?:[^"\\\n]++|\\.)*+"?'
_TOML_TEXT = rf"{_JSON_TEXT}|'[^'\n]*+'?|#.*"
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_UNQUOTED = re.compile(r"\s*([\w-]+)\s*=\s*([^\W\d][\w' -]*+)(?:#.*)?")
_FENCE = "```"
_FENCED = f"remove the lines of {_FENCE}, which came with the pasted text"
_TOO_DEEP = "the file is nested too deeply"
_TOO_LONG = "the file holds a number with thousands of digits"


def load_json(text: str) -> object:
    try:
        return json.loads(_tidy(text, _JSON_TEXT), object_pairs_hook=Pairs)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise CoucouError(f"{place}: {_explain_json(error, text)}") from None
    except RecursionError:
        raise CoucouError(_TOO_DEEP) from None
    except ValueError:
        raise CoucouError(_TOO_LONG) from None


def load_toml(text: str) -> dict[str, object]:
    # tomllib takes quadratic time over a key such as a.a.a.a, so it must never see a long one.
    structure = re.sub(_TOML_TEXT, "", text)
    if sum(map(structure.count, ".[{")) > _DEEPEST or _hides_structure(text):
        raise CoucouError(f"{_TOO_DEEP}: house rules are plain lines of option = value")
    try:
        return tomllib.loads(_tidy(text, _TOML_TEXT))
    except tomllib.TOMLDecodeError as error:
        raise CoucouError(_explain_toml(str(error), text.rstrip().split("\n"))) from None
    except ValueError:
        raise CoucouError(_TOO_LONG) from None


def _hides_structure(text: str) -> bool:
    """Multi-line strings could fool the one-line pattern, so then every mark counts."""
    return ('"""' in text or "'''" in text) and sum(map(text.count, ".[{")) > _DEEPEST


def _tidy(text: str, verbatim: str) -> str:
    """Outside strings, put `True` in small letters and make no-break spaces plain."""

    def tidied(match: re.Match[str]) -> str:
        return match[1] or (" " if match[0].isspace() else match[0].lower())

    return re.sub(rf"({verbatim})|(?ai:true|false|null)|[^\S \t\n]", tidied, text)


def _explain_json(error: json.JSONDecodeError, text: str) -> str:
    before, after = text[: error.pos], text[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments: remove this one"
    if after.startswith(_FENCE):
        return _FENCED
    if error.msg == "Extra data":
        return "more follows the record, and a file holds only one"
    # Python points at the comma from 3.13 on, and at the bracket before that.
    if "trailing comma" in error.msg or (after[:1] in ("]", "}") and before.rstrip()[-1:] == ","):
        return "not valid JSON: remove the comma after the last item"
    return f"not valid JSON: {_clause(error.msg)}{_about_quotes(after[:1])}"


def _explain_toml(message: str, lines: list[str]) -> str:
    place = _TOML_PLACE.fullmatch(message)
    assert place, "tomllib always says where"
    number = min(int(place[2] or len(lines)), len(lines))
    line = lines[number - 1]
    if place[1].startswith("Cannot overwrite"):
        cause = "this option is given twice, which is ambiguous: keep one"
    elif line.lstrip().startswith(_FENCE):
        cause = _FENCED
    elif unquoted := _UNQUOTED.fullmatch(line[:100]):
        cause = f'words need quotes, as in {unquoted[1]} = "{unquoted[2].strip()}"'
    else:
        cause = f"not valid TOML: {_clause(place[1][:100])}{_about_quotes(line)}"
    return f"line {number}, {quoted(line.strip())}: {cause}"


def _about_quotes(text: str) -> str:
    return '; use straight double quotes (")' if set(text) & set("“”„«»‘’'") else ""


def _clause(message: str) -> str:
    return message[0].lower() + message[1:].removesuffix(" at").removesuffix(" starting")
