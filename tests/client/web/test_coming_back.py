import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.client.web.pages import go_through_round, in_browser, in_time, order_from
from tests.support.games import NUMERICA
from tests.support.processes import ServerProcess

pytestmark = in_browser

ORDER = order_from(NUMERICA, 5, 6, 7, 8)
STORED = """(text) => new Promise((found) => {
    onstorage = () => Object.values(localStorage).join().includes(text) && found();
    onstorage();
})"""


class Wire:
    """Stands between a device and the server, and can lose or answer what the page sends."""

    def __init__(self):
        self.seen = asyncio.Queue()
        self.to_server = self.to_page = True

    def route(self, page):
        self.page, server = page, page.connect_to_server()
        self.to_server = self.to_page = True

        def outgoing(frame):
            self.seen.put_nowait(json.loads(frame))
            if self.to_server:
                server.send(frame)

        def incoming(frame):
            if self.to_page:
                page.send(frame)
                for message in json.loads(frame):
                    self.seen.put_nowait(message)

        page.on_message(outgoing)
        server.on_message(incoming)

    async def next(self, kind):
        while (message := await in_time(self.seen.get()))["type"] != kind:
            pass
        return message

    async def acks(self, count):
        return [(await self.next("ack"))["id"] for _ in range(count)]

    async def refuse_move(self, code, message):
        move = await self.next("move")
        self.page.send(json.dumps([{"type": "error", "code": code, "message": message, "id": move["id"]}]))


async def one_counter_in(party, device="phone"):
    host = await party.host(role="caller", order=ORDER)
    tab = await (await party.tab(device=device)).join("Bo")
    await host.start()
    await host.draw()
    await tab.hears(1)
    await tab.keys("1")
    await host.until(lambda table: table.ready)
    await host.draw()
    await tab.hears(2)
    return host, tab


async def wired(party):
    wire = Wire()
    device = party.wired_phone(wire.route)
    host, tab = await one_counter_in(party, device)
    await wire.next("move")
    return wire, host, tab


async def test_a_reload_and_a_reopened_tab_come_back_to_the_same_board(party):
    host, tab = await one_counter_in(party)
    await tab.keys("2")
    await host.until(lambda table: table.ready)
    await tab.page.reload()
    await tab.has_columns("5 | 6 | |")
    await tab.press("Undo")
    await host.until(lambda table: not table.ready)
    await tab.page.goto(tab.page.url.replace(party.code, "healthz"))
    again = await party.tab(device=tab.page.context)
    await again.has_columns("5 | | |")
    assert host.table.seats.count == 2


async def test_a_second_tab_takes_over_or_joins_as_someone_else(party):
    host, first = await one_counter_in(party)
    second = await party.tab(device=first.page.context)
    await second.sees("Join as someone else")
    await second.press("Take over as Bo")
    await second.has_columns("5 | | |")
    await first.sees("another", ".alert")
    await first.page.reload()
    await expect(first.button("Take over as Bo")).to_be_visible()
    await first.join("Cy")
    for tab, name in ((first, "Cy"), (second, "Bo")):
        await tab.page.reload()
        await tab.sees(name, "header")
    assert host.table.seats.count == 3


async def test_a_tab_that_slept_through_its_replacement_stays_quiet(party):
    wire, _, first = await wired(party)
    asleep = wire.page
    wire.to_page = False
    await first.page.evaluate(
        """() => { for (const key in localStorage) if (key.includes(":seat:"))
            localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), holder: "another tab"}) }"""
    )
    await asleep.close()
    await first.sees("Your seat was taken over in another tab.")
    assert "resume" not in [wire.seen.get_nowait()["type"] for _ in range(wire.seen.qsize())]


async def test_a_silent_socket_is_left_for_one_that_works_before_its_ping_times_out(party):
    wire, host, tab = await wired(party)
    wire.to_server = wire.to_page = False
    await tab.keys("2")
    await tab.wait(3000, with_timers=True)
    await wire.next("resume")
    await host.until(lambda table: table.ready)
    await tab.has_columns("5 | 6 | |")
    await expect(tab.page.locator(".alert")).to_be_empty()


async def test_each_move_applies_once_across_a_dead_link_a_reload_and_a_take_over(party):
    wire, host, tab = await wired(party)
    wire.to_page = False
    await tab.keys("2")
    await host.until(lambda table: table.ready)
    wire.to_server = False
    await tab.keys("u3")
    await tab.wait(3000, with_timers=True)
    await wire.next("ping")
    await tab.wait(6000, with_timers=True)
    await wire.next("resume")
    assert (await wire.next("undo"))["id"] == 3
    assert await wire.acks(2) == [3, 4]
    await host.go_on()  # Changes nothing, but its answer comes after all the news so far.

    # The undo arrives but its ack does not, and the move after it never leaves the page.
    wire.to_page = False
    await tab.keys("u")
    await host.until(lambda table: not table.ready)
    wire.to_server = False
    await tab.wait(1000)
    await tab.keys("4")
    await tab.page.reload()
    await tab.has_columns("5 | | | 6")
    assert await wire.acks(1) == [6]

    second = await party.tab(device=tab.page.context)
    await second.sees("Take over as Bo")
    wire.to_server = False
    await tab.wait(1000)
    await tab.keys("u1")
    await in_time(second.page.evaluate(STORED, '"to":"c1"'))
    await second.press("Take over as Bo")
    await second.has_columns("5 6 | | |")
    await second.press("Undo")
    assert await wire.acks(3) == [7, 8, 9]


async def test_a_refused_move_is_rolled_back_and_one_that_could_not_be_stored_is_sent_again(party):
    wire, host, tab = await wired(party)
    wire.to_server = False
    await tab.keys("3")
    await wire.refuse_move("stale_call", "Too late.")
    await tab.sees("Too late.", ".notes")
    await tab.has_columns("5 | | |")
    await tab.keys("2")
    await wire.refuse_move("unavailable", "The disk is full.")
    wire.to_server = True
    await host.until(lambda table: table.ready)
    await tab.has_columns("5 | 6 | |")


@pytest.mark.slow
async def test_a_killed_server_comes_back_and_the_move_made_meanwhile_stands(party, tmp_path):
    with ServerProcess(tmp_path) as server:
        party.url = server.url
        host, tab = await one_counter_in(party)
        server.kill()
        await tab.sees("Reconnecting…", ".alert")
        await tab.keys("4")
        await asyncio.to_thread(server.start)
        await host.until(lambda table: table.ready)
        await host.draw()
        await tab.hears(3)
        await tab.has_columns("5 | | | 6")
        await expect(tab.page.locator(".alert")).to_be_empty()


async def test_a_key_leaves_the_address_and_works_once(party):
    host = await party.host()
    key = party.server.single_use_key(party.code, host.link.token)
    tab = await party.tab(f"{party.code}#key={key}")
    await expect(tab.button("Start")).to_be_visible()
    assert tab.page.url.endswith(party.code)
    stranger = await party.tab(f"{party.code}#key={key}")
    await expect(stranger.page.get_by_role("alert")).not_to_be_empty()
    await expect(stranger.button("Play")).to_be_enabled()


async def test_a_seat_saved_in_another_format_is_left_alone(party):
    await party.host()
    tab = await (await party.tab()).join("Bo")
    [(key, saved)] = await tab.page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes(':seat:'))")
    assert json.loads(saved)["format"] == 1
    newer = json.dumps(json.loads(saved) | {"format": 2})
    await tab.page.evaluate("([key, seat]) => { localStorage[key] = seat }", [key, newer])
    await tab.page.reload()
    await tab.sees(f"Join room {party.code}")
    assert await tab.page.evaluate("(key) => localStorage[key]", key) == newer


@pytest.mark.slow
async def test_play_goes_on_where_storage_is_blocked(party):
    device = await party.device()
    await device.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})")
    _, tab = await one_counter_in(party, device)
    await tab.has_columns("5 | | |")


@pytest.mark.parametrize("reloads", [False, True])
async def test_a_link_cut_before_the_welcome_gets_the_same_seat(party, reloads):
    host, wire = await party.host(), Wire()

    def lose_first_welcome(page):
        is_first = not hasattr(wire, "page")
        wire.route(page)
        wire.to_page = not is_first

    tab = await party.tab(device=party.wired_phone(lose_first_welcome))
    await tab.page.get_by_label("Your name").fill("Bo")
    await tab.press("Play")
    await host.until(lambda table: table.seats.count == 2)
    await (tab.page.reload() if reloads else wire.page.close())
    await tab.sees("How to play")
    await expect(tab.page.locator(".people .name")).to_have_text(["Ada", "Bo"])
    await tab.sees("Bo", "header")


async def test_a_move_that_came_too_late_is_told_until_it_is_read(party):
    wire, host, tab = await wired(party)
    wire.to_server = wire.to_page = False
    await tab.keys("2")
    await wire.next("move")
    await host.go_on()
    await host.draw()
    await wire.page.close()
    await tab.sees("too late", ".notes")
    await tab.sees("1 counter was placed for you", ".notes")
    await tab.is_sound()
    await host.go_on()
    await host.draw()
    await tab.hears(4)
    await tab.wait(60_000)
    await expect(tab.page.locator(".notes p")).to_have_count(2)
    await tab.keys("4")
    await expect(tab.page.locator(".notes")).to_have_count(0)


@pytest.mark.slow
async def test_a_sheet_about_one_round_closes_when_a_lost_link_hid_the_next(party):
    wire = Wire()
    device = party.wired_phone(wire.route)
    host = await party.host(role="caller", rounds=2)
    tab = await (await party.tab(device=device)).join("Bo")
    await go_through_round(host)
    await tab.sees("Round 1 of 2", ".result")
    wire.to_server = wire.to_page = False
    await tab.press("Review my round")
    await tab.sees("Working it out", "dialog")
    await go_through_round(host)
    await wire.page.close()
    await tab.sees("Final tally, 2 rounds", ".result")
    await tab.has_no_sheet()
