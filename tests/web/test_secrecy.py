"""A card is shown to its player alone, also where devices are shared or changed."""

import re

from playwright.async_api import expect

from tests.support.browser import SMALL_PHONE, button
from tests.web.scenes import PACK, THREE, in_browser, own_card, spoken

pytestmark = in_browser

FOUR_CARDS = "7H AS 10C 8C QD 9S 10D"


async def shows_no_card(page):
    await expect(page.locator(".hand")).to_be_visible()
    await expect(page.locator(".face, .hint")).to_have_count(0)
    assert not re.search(r"\b(seven|ace|queen)\b", await page.locator("#page").inner_text(), re.I)


async def shared_device(devices, stage, **options):
    """Ann and Bob on one device, then Cléo and Dan, who deals, on their own."""
    ann = await stage.host("Ann")
    page = await devices.of(ann, size=SMALL_PHONE, **options)
    await button(page, "Share this device").click()
    await page.get_by_label("Their name").fill("Bob")
    await button(page, "Add player").click()
    await expect(page.locator(".player.own bdi")).to_have_text(["Ann", "Bob"])
    table = [ann, await stage.join(ann.code, "Cléo"), await stage.join(ann.code, "Dan")]
    await ann.do("configure", options={"min_players": 2}, hints=True)
    await stage.start(table, FOUR_CARDS)
    return page, table


async def test_a_shared_device_is_handed_over(devices, stage):
    page, table = await shared_device(devices, stage)
    await expect(page.get_by_text("Pass the device to Ann")).to_be_visible()
    await shows_no_card(page)
    await expect(button(page, "Keep")).to_be_disabled()
    assert not any("seven" in line for line in await spoken(page))
    await button(page, "I am Ann").click()
    await expect(own_card(page)).to_have_accessible_name("Your card: seven of hearts")
    await button(page, "Swap with Bob").click()
    await expect(own_card(page)).to_have_accessible_name("Your card: ace of spades")
    await button(page, "Hide my card").click()
    await shows_no_card(page)

    await button(page, "I am Bob").click()
    await expect(page.locator(".coach")).to_contain_text("You gave an Ace and got a seven.")
    await page.reload()
    await shows_no_card(page)
    await button(page, "I am Bob").click()
    await button(page, "Keep").click()
    await button(page, "Look at a card").click()
    await button(page, "I am Ann").click()
    await expect(own_card(page)).to_have_accessible_name("Your card: ace of spades")

    await stage.play(table, "k")
    await stage.next_deal(table[0])
    await expect(page.get_by_text("Pass the device to Bob")).to_be_visible()
    await shows_no_card(page)


async def test_a_double_tap_neither_acts_for_the_next_player_nor_shows_their_card(devices, stage):
    page, (ann, *_) = await shared_device(devices, stage, has_touch=True)
    await page.clock.install()

    async def double_tap(name, outcome):
        """The second tap comes 0.4 s later, on the changed screen, and hits every control of it."""
        await expect(button(page, name)).to_be_enabled()
        await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 30"))
        await button(page, name).dispatch_event("click")
        await outcome()
        await page.clock.run_for(400)
        controls = page.locator("main button")
        assert await controls.evaluate_all("(all) => all.map((each) => each.click()).length") > 1
        await page.clock.resume()

    await double_tap("I am Ann", own_card(page).wait_for)
    await expect(button(page, "Keep")).to_be_enabled()
    await ann.sync()
    assert ann.latest("turn")["seat"] == 0

    await double_tap("Keep", page.locator(".announcer p", has_text="Bob to play.").wait_for)
    await expect(button(page, "I am Bob")).to_be_enabled()
    await shows_no_card(page)
    await ann.sync()
    assert ann.latest("turn")["seat"] == 1


async def test_a_card_stays_covered_until_it_is_pressed(devices, stage):
    table = await stage.seat(THREE)
    await table[0].do("configure", hints=True)
    page = await devices.of(table[0])
    await button(page, "Menu").click()
    await page.get_by_label("Cover my card").click()
    await page.keyboard.press("Escape")
    await stage.start(table, PACK)
    await expect(button(page, "Keep")).to_be_enabled()
    await shows_no_card(page)
    assert not any("seven" in line for line in await spoken(page))

    await button(page, "Press to look").hover()
    await page.mouse.down()
    await expect(own_card(page)).to_have_accessible_name("Your card: seven of hearts")
    await expect(page.locator(".hint")).to_be_visible()
    await page.mouse.up()
    await shows_no_card(page)


async def test_a_seat_moves_to_another_device_only_if_the_host_allows_it(devices, stage):
    table = await stage.seat(THREE)
    await stage.start(table, PACK)
    host, old = await devices.of(table[0]), await devices.of(table[1])
    new = await devices.open(old.url)

    async def claim():
        await new.get_by_label("Your name").fill("bob")
        await button(new, "Join").click()
        await button(new, "I am Bob").click()
        await expect(new.get_by_text("Waiting for Ann to allow the move")).to_be_visible()
        await expect(own_card(new)).to_have_count(0)

    await claim()
    await button(host, "Refuse").click()
    await expect(new.get_by_role("alert")).to_contain_text("was not moved")
    await expect(own_card(old)).to_be_visible()
    await claim()
    await button(host, "Allow").click()
    await expect(own_card(new)).to_have_accessible_name("Your card: ace of spades")
    await expect(old.get_by_role("alert")).to_have_text("Your seat has moved to another device.")
    await button(old, "Just watch").click()
    await expect(old.locator(".seat")).to_have_count(3)
    await expect(old.locator(".face")).to_have_count(0)
