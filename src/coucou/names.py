"""Players' names: what is allowed, which look alike, and what bots are called."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import count
from typing import Literal

import regex

from coucou.game.errors import CoucouError

LONGEST_NAME = 24
# A family emoji is 7 code points and a flag of Scotland as many; more is a tower of accents.
_LONGEST_CHARACTER = 12

_BIRDS = (
    "Merle Pinson Alouette Hibou Colombe Moineau Fauvette Rossignol Perdrix Loriot "
    "Cigogne Faucon Linotte Corbeau Grive Roitelet Mouette Bouvreuil Hirondelle Pivert"
)

# Controls, lone surrogates and the marks that reverse the text around them.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\s\u2800]")

NameFault = Literal["name_empty", "name_too_long", "name_taken"]


class BadName(CoucouError):
    def __init__(self, fault: NameFault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


def accept_name(typed: str, taken: Iterable[str] = ()) -> str:
    """The name as it will be shown, provided that nobody could mistake it for a taken one."""
    name = unicodedata.normalize("NFC", " ".join(_UNSAFE.sub(_space_or_nothing, typed).split()))
    if not _INVISIBLE.sub("", name):
        raise BadName("name_empty", "a name needs at least one visible character")
    characters = regex.findall(r"\X", name)
    if len(characters) > LONGEST_NAME or max(map(len, characters)) > _LONGEST_CHARACTER:
        raise BadName("name_too_long", f"a name has at most {LONGEST_NAME} characters")
    for other in taken:
        if look_alike(name, other):
            raise BadName("name_taken", f"the name {name!r} looks the same as {other!r}")
    return name


def bot_name(taken: Iterable[str]) -> str:
    """The first bird's name that is free."""
    others = list(taken)
    names = (f"{bird} {n}" if n > 1 else bird for n in count(1) for bird in _BIRDS.split())
    return next(name for name in names if not any(look_alike(name, other) for other in others))


def look_alike(one: str, other: str) -> bool:
    return not _shapes(one).isdisjoint(_shapes(other))


def _space_or_nothing(unsafe: regex.Match[str]) -> str:
    return " " if unsafe[0].isspace() else ""


@lru_cache(maxsize=1024)
def _shapes(name: str) -> frozenset[str]:
    # Twice, since capitals can look alike where their small letters do not: B and В, b and в.
    bare = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name))
    return frozenset("".join(map(_shape, form)).casefold() for form in (bare, bare.casefold()))


@cache
def _shape(character: str) -> str:
    """One stand-in for all the characters that Unicode lists as confusable with this one."""
    from confusable_homoglyphs.confusables import confusables_data

    def twins(text: str) -> list[str]:
        return [twin["c"].strip("\u200e") for twin in confusables_data.get(text, ())]

    # Each set is a star round its prototype, so two steps reach all of it.
    near = twins(character)
    family = {character, *near, *(far for twin in near for far in twins(twin))}
    return min(family, key=lambda text: (-len(twins(text)), -len(text), text))
