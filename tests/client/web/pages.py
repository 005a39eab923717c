"""A browser tab, driven as a player would."""

import asyncio
import json
import re
from pathlib import Path

import pytest
from playwright.async_api import Page, expect

import numerica_client
from tests.support.games import NUMERICA

WEB_FILES = Path(numerica_client.__file__).parent / "web"
AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 60_000
HOME_NETWORK = "games.test"
"""Mapped to loopback. Unlike localhost, it is not a secure context."""

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TV = {"width": 960, "height": 540}
"""The big screen scales, so a small one has the same layout and is cheaper to paint."""

# One event loop for the session, since the browser lives in it. Other tests keep loops of their own.
in_browser = pytest.mark.asyncio(loop_scope="session")
expect.set_options(timeout=PATIENCE_MS)


def in_time(waiting):
    return asyncio.wait_for(waiting, PATIENCE_MS / 1000)


class Tab:
    def __init__(self, page: Page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, *names):
        for name in names:
            await self.button(name).click()

    async def join(self, name, by="Play"):
        await self.page.get_by_label("Your name").fill(name)
        await self.press(by)
        await self.sees(name, "header")
        return self

    async def sees(self, text, within="body"):
        await expect(self.page.locator(within)).to_contain_text(text)

    async def wait(self, milliseconds, with_timers=False):
        """Lets time pass on the page. See stopwatch.js."""
        await self.page.evaluate("(given) => pass(...given)", [milliseconds, with_timers])

    async def pace(self, milliseconds):
        """Sets the time that passes on the page before each tap or key."""
        await self.page.evaluate("(given) => { pace = given }", milliseconds)

    async def hears(self, index):
        """Waits for a call, and takes a moment to read it."""
        await self.sees(f"Call {index} of", ".strip")
        await self.wait(1000)

    def column(self, number):
        return self.page.locator(".place").nth(number - 1)

    async def has_columns(self, drawn):
        """As in tests.support.boards: "13 9 | 12 | | 4"."""
        for number, column in enumerate(drawn.split("|"), 1):
            spelled = ", ".join(column.split()) or "empty"
            await expect(self.column(number)).to_have_accessible_name(f"Place in column {number}: {spelled}")

    async def stacks_want(self, wanted):
        await expect(self.page.locator(".stack")).to_contain_text([re.compile(f"wants {n}") for n in wanted.split()])

    async def keys(self, keys):
        await self.page.keyboard.type(keys)

    async def open_seat(self, name):
        await self.press("Menu", "People")
        await self.page.locator("dialog .people button", has_text=name).click()

    async def answer(self, label, text):
        """Types into a field, and presses Enter."""
        field = self.page.get_by_label(label, exact=True).last
        await field.fill(text)
        await field.press("Enter")

    async def choose(self, label, option):
        await self.page.get_by_label(label, exact=True).last.select_option(label=option)

    async def pick(self, choice):
        await self.page.locator(".choices button", has_text=choice).last.click()

    async def agree(self, question):
        await self.sees(question, "dialog")
        await self.page.locator("dialog .primary").click()

    async def has_no_sheet(self):
        await expect(self.page.locator("dialog")).to_have_count(0)

    async def is_sound(self):
        """No sideways scroll, and nothing that axe objects to."""
        if not AXE.exists():
            pytest.skip("axe is missing: run `npm install`")
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = await self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        faults = [(node["html"], node["failureSummary"]) for fault in found["violations"] for node in fault["nodes"]]
        assert not faults, faults
        assert await self.page.evaluate("document.documentElement.scrollWidth") == self.page.viewport_size["width"]


async def run(page, module, function, given):
    """Calls a JavaScript function with one of the client's modules and the given data."""
    load = f"await import(new URL('{module}', document.querySelector('script[src]').src))"
    return await page.evaluate(f"async (given) => ({function})({load}, JSON.parse(given))", json.dumps(given))


def order_from(rules, *first):
    """A whole box that begins with these numbers and goes on from the largest down."""
    rest = rules.box[::-1]
    for number in first:
        rest.remove(number)
    return [*first, *rest]


async def alone(party, *first, rules=NUMERICA, device="phone", **settings):
    host = await party.host(game=rules.game, order=order_from(rules, *first), **settings)
    tab = await party.seated(host, device)
    await tab.press("Start")
    await tab.hears(1)
    return tab


async def play_keys(tab, keys):
    """Each word is the keys of one call, and ends with its placing."""
    for index, word in enumerate(keys.split(), 1):
        await tab.hears(index)
        await tab.keys(word)
    await tab.hears(index + 1)


async def go_through_round(host, start=True):
    """By a host who leads, with every counter placed for the players."""
    if start:
        await host.start()
    for _ in range(host.table.rules.calls):
        await host.draw()
        await host.go_on()
    await host.until(lambda table: table.phase != "playing")
