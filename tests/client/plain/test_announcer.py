import asyncio

from numerica_client.connection.connection import create_room
from numerica_client.plain.announcer import Announcer
from numerica_protocol.wire.messages import Error
from numerica_server.config import Config
from numerica_server.server import Server
from tests.support.games import NUMERICA
from tests.support.lines import Sitter

FALLING = sorted(NUMERICA.box, reverse=True)


async def test_a_lost_link_is_said_and_a_move_made_meanwhile_counts():
    async with Server(Config()) as server:
        port = await server.listen("127.0.0.1", 0)
        ada = Sitter(await create_room(f"127.0.0.1:{port}", "Ada", order=FALLING, beat=0))
        await ada.type("start")
    await ada.hears("Reconnecting…")
    assert (await ada.type("2", ""))[-1].endswith("Reconnecting…")
    async with Server(Config()) as server, ada.connection:
        await server.listen("127.0.0.1", port)
        await ada.hears("Connected again.")
        await ada.hears("Call 2 of 52: 13")
        assert ada.lines.count("Numerica, round 1.") == 1
        assert await ada.type("c2") == ["Column 2: 13."]
    assert await ada.quit_choice() == "ended"


async def test_the_clock_is_said_once_and_warns_only_somebody_still_thinking(driver, monkeypatch):
    ada = await driver.host(order=FALLING, clock=600, calling="leader")
    loop, warnings, now = asyncio.get_running_loop(), [], [0.0]
    call_later = loop.call_later

    def catch(delay, callback, *arguments, **options):
        if isinstance(getattr(callback, "__self__", None), Announcer):
            warnings.append((delay, callback))
        return call_later(delay, callback, *arguments, **options)

    monkeypatch.setattr(loop, "call_later", catch)
    monkeypatch.setattr(ada.table, "_now", lambda: now[0])
    assert (await ada.type("start", "d"))[-2:] == ["Call 1 of 52: 13", "600 seconds on the clock."]
    now[0], warn = warnings[-1]
    warn()
    assert ada.lines[-1] == "5 seconds left."
    await ada.type("1")
    warn()
    assert ada.lines.count("5 seconds left.") == 1
    assert (await ada.type("d"))[-1] == "Call 2 of 52: 13"


async def test_a_full_disk_is_said_once_and_a_refused_move_each_time(driver):
    ada = await driver.host()
    await ada.type("who")
    for code, message in [("unavailable", "The disk is full.")] * 2 + [("stale_call", "That call is over.")]:
        ada.connection._receive(Error(code=code, message=message, id=1))
    assert ada.lines[-3:] == [
        "Seat 1: Ada, you, host.",
        "The disk is full. Your move will be sent again.",
        "Your move did not count. That call is over.",
    ]
