"""Dicts that keep only their newest items, so that no client can make one grow without end."""

from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def remember(recent: dict[_Key, _Value], key: _Key, value: _Value, most: int) -> None:
    recent.pop(key, None)
    recent[key] = value
    if len(recent) > most:
        del recent[next(iter(recent))]
