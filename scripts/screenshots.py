"""Photograph the real product for the README: `python -m scripts.screenshots`."""

import asyncio
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from yarl import URL

from scripts.set_up import locate
from tests.support.browser import DESKTOP, PHONE, Devices, chromium
from tests.support.stage import staged

IMAGES = Path(__file__).parent.parent / "docs/images"
FAMILY = ["Camille", "Mamie", "Léo 🦊", "Маша", "Inès", "Tom"]
PARTY = [*FAMILY, "Papi", "Noor", "Юра", "Chloé"]

_GAP = 24
_SIDE_BY_SIDE = f"""
<style>
  body {{ display: flex; gap: {_GAP}px; margin: 0 }}
  img {{ width: {PHONE[0]}px; border-radius: 22px }}
</style>
"""


async def phones(devices, stage):
    """The front page, a turn in English, and its showdown in French and in the dark."""
    home = await devices.open(stage.url, size=PHONE)
    await home.get_by_label("Your name").fill("Camille")
    await home.get_by_label("Your name").blur()
    shots = [await home.screenshot()]

    table = await stage.seat(FAMILY)
    await table[0].do("configure", hints=True)
    await stage.start(table, "8S JH 9C 10D KC 7S QS 9D 7D")
    await stage.play(table, "s")
    turn = await devices.of(table[1], size=PHONE)
    await turn.locator(".hint").wait_for()
    shots.append(await turn.screenshot())

    await stage.play(table, "sss")
    showdown = await devices.of(table[0], size=PHONE, locale="fr", color_scheme="dark")
    await showdown.locator(".showdown").wait_for()
    shots.append(await showdown.screenshot())

    width = len(shots) * (PHONE[0] + _GAP) - _GAP
    sheet = await devices.open("about:blank", size=(width, PHONE[1]))
    images = (f'<img src="data:image/png;base64,{b64encode(shot).decode()}">' for shot in shots)
    await sheet.set_content(_SIDE_BY_SIDE + "".join(images))
    await sheet.screenshot(path=IMAGES / "phones.png", omit_background=True)


async def tv(devices, stage):
    table = await stage.seat(PARTY, stake=10)
    await stage.start(table, "4C 9H 2S QD JS 6H KS 8D 10C 5D QH 3C 7S")
    await stage.play(table, "kkkkkkkkk")
    await stage.next_deal(table[0], "3H JD 10S 5C KD 8H QC 6S 9D 4H JC 2D 7C")
    await stage.play(table, "ssss")
    page = await devices.open(f"{stage.url}/t/{table[0].code}/tv", size=DESKTOP)
    await page.locator(".qr").evaluate("(image) => image.decode()")
    await page.screenshot(path=IMAGES / "tv.png")


async def strategy(devices, stage):
    page = await devices.open(f"{stage.url}/strategy?players=8&position=4", size=DESKTOP)
    await page.locator("table.heat").wait_for()
    await page.screenshot(path=IMAGES / "strategy.png")


async def main():
    executable = locate("chromium") or sys.exit("Chromium is not installed: `make test` gets it.")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        async with (
            staged(Path(folder, "tables.db"), public_url=URL("http://coucou.example/")) as stage,
            chromium(executable) as browser,
            Devices(browser) as devices,
        ):
            for scene in (phones, tv, strategy):
                await scene(devices, stage)


if __name__ == "__main__":
    asyncio.run(main())
