"""Twenty long names fit the smallest phone, and every size of table fits its ring."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONE, TV
from tests.web.scenes import LONG_NAMES, THREE, in_browser, seat

pytestmark = in_browser

PARTS = (
    ".bar > *, .seat, .pile, .news, .held, .neighbour > *, .hand-over > *,"
    " .coach > *, .actions > *, .billboard"
)
FAULTS = """(selector) => {
  const page = document.documentElement;
  const faults = [];
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("scrolls");
  const parts = [...document.querySelectorAll(selector)]
    .map((part) => [`${part.className}: ${part.textContent}`, part.getBoundingClientRect()])
    .filter(([, box]) => box.width && box.height);
  parts.forEach(([name, a], index) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth + 0.5 || a.bottom > innerHeight + 0.5) {
      faults.push(`${name} is off the screen`);
    }
    for (const [other, b] of parts.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 0.5 && down > 0.5) faults.push(`${name} overlaps ${other}`);
    }
  });
  return faults;
}"""
FOUR_ACES = "AH 9S AC AD AS KD 2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S 5C 10D 10H 10S"


@pytest.mark.parametrize("language", ["en", "fr", "ru"])
async def test_twenty_long_names_fit_every_screen(devices, stage, language):
    table = await stage.seat(LONG_NAMES, chips=50, stake=1_000_000)
    await table[0].do("configure", hints=True, timer=600)
    page = await devices.of(table[2], size=SMALL_PHONE, locale=language)
    await expect(page.locator(".player")).to_have_count(20)
    assert await page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]

    async def fits(sign, *other_sizes):
        await expect(sign).to_be_visible()
        for width, height in (*other_sizes, SMALL_PHONE):
            await page.set_viewport_size({"width": width, "height": height})
            assert await page.evaluate(FAULTS, PARTS) == [], (width, height)

    await stage.start(table, FOUR_ACES)
    await stage.play(table, "ks")
    await fits(page.locator(".hint"), (667, 340), (768, 950), DESKTOP)
    await expect(page.locator(".neighbour .name")).to_have_text([LONG_NAMES[1], LONG_NAMES[3]])
    for name in await page.locator(".neighbour .name").all():
        assert await name.evaluate("(name) => name.scrollHeight <= name.clientHeight + 2")
    assert (await page.locator(".held").bounding_box())["height"] >= 100
    for move in await page.locator(".move").all():
        assert (await move.bounding_box())["height"] >= 56

    await stage.play(table, "s")
    await fits(seat(page, 3).locator(".lit"))
    await stage.play(table, "k" * 16)
    await fits(page.locator(".showdown"), DESKTOP)


async def test_the_tv_fits_twenty_long_names(devices, stage):
    table = await stage.seat(LONG_NAMES, stake=5)
    tv = await devices.open(f"{stage.url}/t/{table[0].code}/tv", size=TV, locale="ru")
    await expect(tv.locator(".guest")).to_have_count(20)
    assert await tv.evaluate(FAULTS, ".guest, .qr, .masthead") == []
    await stage.start(table, FOUR_ACES)
    await stage.play(table, "kk")
    await expect(tv.locator(".headline")).to_contain_text(LONG_NAMES[2])
    assert await tv.evaluate(FAULTS, PARTS) == []
    size = await tv.locator(".headline").evaluate("(text) => getComputedStyle(text).fontSize")
    assert float(size.removesuffix("px")) >= 48
    await stage.play(table, "k" * 17)
    await expect(tv.locator(".showdown")).to_be_visible()
    assert await tv.evaluate(FAULTS, PARTS) == []


async def test_no_two_seats_of_a_ring_overlap(devices, stage):
    page = await devices.open(stage.url)
    counts = list(range(2, 21))
    lay = "async (counts) => counts.map((await import('./static/game/ring.js')).ring)"
    for count, ring in zip(counts, await page.evaluate(lay, counts), strict=True):
        places = ring["places"]
        assert len(places) == count
        for index, one in enumerate(places):
            for other in places[:index]:
                across, down = abs(one["x"] - other["x"]), abs(one["y"] - other["y"])
                assert across >= ring["width"] or down >= ring["height"], count


async def test_the_table_is_drawn_in_the_variants_direction(devices, stage):
    table = await stage.seat(THREE)
    page = await devices.of(table[1], size=DESKTOP)
    for direction, rightwards in [("counter-clockwise", True), ("clockwise", False)]:
        await table[0].do("configure", options={"direction": direction})
        await stage.start(table)
        await expect(page.locator(f".hand.{direction}")).to_be_visible()
        before, own, after = [await seat(page, number).bounding_box() for number in range(3)]
        assert own["y"] > max(before["y"], after["y"])
        assert (before["x"] < own["x"] < after["x"]) == rightwards
        before, after = [
            await each.bounding_box() for each in await page.locator(".neighbour").all()
        ]
        assert (before["x"] < after["x"]) == rightwards
        await table[0].do("end_game")
