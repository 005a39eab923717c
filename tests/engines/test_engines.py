"""One evening and a visit to the other pages in each engine, over plain HTTP at a home network's address."""

import asyncio
import os
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from numerica_client.connection.connection import create_room
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from numerica_server.config import Config
from numerica_server.server import Server
from tests.client.web.pages import WEB_FILES
from tests.engines.browsers import ENGINES, Browser
from tests.support.archive import ORDER
from tests.support.relay import Relay


@pytest.fixture
async def network():
    async with AsyncExitStack() as exits:
        server = await exits.enter_async_context(Server(Config(store="memory:", web_files=WEB_FILES)))
        site = SimpleNamespace(port=await server.listen("127.0.0.1", 0), exits=exits)
        site.relay = await Relay.before(site, os.environ["HOME_ADDRESS"])
        yield site


@pytest.fixture(params=ENGINES)
async def browser(request, network, tmp_path):
    (downloads := tmp_path / "downloads").mkdir()
    browser = await asyncio.to_thread(Browser, request.param, downloads)
    yield browser
    await asyncio.to_thread(browser.driver.quit)


async def place(browser, calls):
    """Each on its stack, but for the second, which goes to a column and is lifted from there."""
    for at in calls:
        await browser.sees(f"Call {at + 1} of 28")
        if at == 1:
            await browser.tap("//*[starts-with(@aria-label, 'Place in column 3')]")
            await browser.sees("Call 3 of 28")
            await browser.tap("//*[starts-with(@aria-label, 'Lift')]")
        else:
            await browser.tap(f"(//*[contains(concat(' ', @class, ' '), ' stack ')])[{at // 7 + 1}]")


async def stack_all(host):
    async for board in host.turns():
        host.play(board.stackings("hand")[0])


async def test_a_round_with_a_reload_a_lost_link_and_a_download(network, browser):
    host = await create_room(f"http://127.0.0.1:{network.port}", "Ada", game="junior", order=ORDER, beat=0)
    network.exits.push_async_callback(host.close)
    await browser.open(f"{network.relay.url}/{host.table.code}")
    assert await browser.evaluate("isSecureContext") is False
    await browser.type("Your name", "Zoë")
    await browser.press("Play")
    await host.until(lambda table: table.seats.players == 2)
    await host.start()
    hosting = asyncio.create_task(stack_all(host))
    await place(browser, range(5))

    await browser.sees("Call 6 of 28")
    await browser.reload()
    await place(browser, range(5, 10))

    await browser.sees("Call 11 of 28")
    network.relay.is_up = False
    for route in network.relay.routes:
        route.cut()
    await browser.sees("Reconnecting")
    await place(browser, [10])  # It waits in the page until the link is back.
    network.relay.dialled_at.clear()
    await browser.until(lambda _: network.relay.dialled_at[2:], "a third try")
    network.relay.is_up = True
    await place(browser, range(11, 28))

    await hosting
    assert [(row.name, row.score, row.placed_for) for row in host.table.tally.scores] == [
        ("Ada", 28, 0),
        ("Zoë", 28, 0),
    ]
    await browser.press("Save the record")
    record = read_record(await browser.saved(".json"))
    verify(record)
    assert record.rounds[0].boards[1].moves[1:3] == ["hand-c3", "c3-s1 hand-s1"]
    await browser.fits("tally")


async def test_the_front_page_a_lesson_solo_the_daily_and_a_club(network, browser):
    async def from_front_page(title):
        await browser.open(f"{network.relay.url}/")
        await browser.tap(f"(//button | //a)[starts-with(., {title!r})]")

    await browser.open(f"{network.relay.url}/")
    await browser.sees("Play now")
    await browser.fits("front")

    await from_front_page("Learn")
    await browser.tap("//button[contains(@class, 'stack')]")
    await browser.sees("Step 2 of")
    await browser.fits("learn")
    # In its own look, WebKit would draw the light text on white.
    assert await browser.evaluate("getComputedStyle(document.querySelector('select')).appearance") == "none"

    await from_front_page("Play now")
    await browser.press("New")
    await browser.tap("//button[starts-with(., 'Junior')]")
    await browser.sees("Call 1 of 28")
    await browser.fits("solo")

    await from_front_page("Today")
    await browser.sees("No streak yet")
    await browser.fits("daily")
    await browser.type("Your name", "Zoë")
    await browser.press("Play")
    await browser.sees("Call 1 of 52")

    await from_front_page("Clubs")
    await browser.type("s name", "The Attic")
    await browser.press("Make the club")
    await browser.press("Join the club")
    await browser.sees("1 member")
    await browser.fits("club")
