"""What the browser tests have in common."""

import pytest

in_browser = pytest.mark.asyncio(loop_scope="session")

THREE = ["Ann", "Bob", "Cléo"]
PACK = "7H AS 8C QD 9S 10D"
"""For THREE: Ann's seven, Bob's Ace, Cléo's Queen and two discards, and a ten on the talon."""

_LONG = [
    "Maximilienne de Beaupré",
    "Александра Владимировна",
    "WWWWWWWWWWWWWWWWWWWWWWW",
    "ЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩ",
    "Grand-père Barthélemy 👴",
]
LONG_NAMES = [f"{name}{mark}" for mark in "2345" for name in _LONG]


def own_card(page):
    return page.get_by_role("img", name="Your card")


def seat(page, number):
    return page.locator(f"[data-seat='{number}']")


def dialog(page):
    return page.get_by_role("dialog")


async def spoken(page):
    """All that the live regions hold."""
    return await page.locator(".announcer p").all_text_contents()
