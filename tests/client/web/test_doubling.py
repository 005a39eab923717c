"""Every control is tapped twice and every key pressed twice, in every view. The controls are found in the page."""

import string
from contextlib import AsyncExitStack
from pathlib import Path

import pytest_asyncio

from numerica_client.connection.connection import Connection
from numerica_client.connection.link import dial
from numerica_protocol.board import Move
from numerica_protocol.rules import NUMERICA
from numerica_protocol.wire import commands as c
from tests.client.web.conftest import Party
from tests.client.web.pages import TV, in_browser, order_from

pytestmark = in_browser

DOUBLING = Path(__file__).with_name("doubling.js")
KEYS = [*string.ascii_lowercase, *string.digits, "?", " ", "Enter", "Escape"]
SHEETS = {
    *("Menu", "People", "Invite", "Settings", "How to play", "Chat", "This round", "Last tally", "Bo", "Gran"),
    *("Which number did you draw?", "Gran's top numbers", "Your round, reviewed", "Could this deal make 52?"),
    *("Leave for good?", "End the match with the scores so far?", "Start round 2?", "Start a rematch?"),
    *("Remove Bo?", "Make Bo the host?", "Give Di's seat to Cy?", "Strike Bo from the result?"),
    *("Tally without Gran?", "Enter this score for round 1?"),
}
COMMANDS = {
    *("join", "create", "start", "move", "undo", "finish", "hint", "draw", "go_on", "take_back", "pause", "chat"),
    *("configure", "lock", "add_bot", "add_seat", "remove", "hand_over", "give_seat", "enter", "skip_entries"),
    *("strike", "export", "review", "solve", "end_match", "leave"),
}


class Recorder:
    """Keeps the welcome that a seat would get at moments of an evening."""

    def __init__(self, party):
        self.party, self.welcomes = party, []

    async def record(self, seat):
        server = seat.link.invite
        socket, frame = await dial(server, c.Resume(room=server.code, token=seat.link.token))
        self.welcomes.append(frame[0].model_dump(mode="json", by_alias=True))
        return self.party.kept(Connection(server, socket, frame))


async def call(host, *numbers):
    for number in numbers:
        await host.draw(number)
        await host.go_on()


async def record_evening(party):
    recorder, order = Recorder(party), order_from(NUMERICA, 2, 1, 9)
    host = await party.host(calling="box", rounds=2, hints=True, keep_host=True)
    await party.guest("Bo")
    await host.ask(c.AddSeat(name="Gran"))
    host = await recorder.record(host)
    await host.start()
    await host.draw(2)
    host.play(Move("hand", "c1"))
    await host.go_on()
    host = await recorder.record(host)  # The next number is to be drawn.
    await host.draw(1)
    host.play(Move("hand", "s1"))
    await host.go_on()
    await host.draw(9)
    host = await recorder.record(host)  # A counter is in hand, and another can be lifted.
    await host.go_on()
    await call(host, *order[3:])
    await host.until(lambda table: table.phase == "entering")
    host = await recorder.record(host)
    await host.ask(c.SkipEntries())
    host = await recorder.record(host)
    away = await party.guest("Di")
    await host.start()
    await away.close()
    await party.guest("Cy")
    await host.until(lambda table: table.seats.count == 5 and not table.seats.seats[3].connected)
    host = await recorder.record(host)  # Bo leads, and Di's seat can be given.
    await host.ask(c.EndMatch())
    await recorder.record(host)

    caller = await party.host(role="caller", calling="box")
    await party.guest("Bo")
    await caller.start()
    await call(caller, 7, 8)
    await recorder.record(caller)

    solo = await party.host(order=[*sorted(NUMERICA.box)[:-2], 13, 13])
    await solo.start()
    async for board in solo.turns():
        solo.play(Move("hand", "c1") if board.hand == 13 else board.stackings("hand")[0])
        if solo.table.is_last_call:
            break
    await solo.ask(c.Ping())
    await recorder.record(solo)  # Only lifts and Finish are left.
    return recorder.welcomes


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def evening(house):
    async with AsyncExitStack() as stack:
        return await record_evening(Party(house, stack))


async def double_everything(party, evening, function, **given):
    """The first press is followed by the view that came next in the evening, as if the server had answered it."""
    device = await party.device()
    await device.add_init_script(path=DOUBLING)
    code, results = evening[0]["room"], []

    async def visit(path, views):
        tab = await party.tab(path, device)
        if "#screen" in path:
            await tab.page.set_viewport_size(TV)
        for welcome, after in zip(views, [*views[1:], None], strict=True):
            results.extend(await tab.page.evaluate(function, {"welcome": welcome, "next": after, **given}))

    await visit("", [None])
    await visit(code, [None])
    await visit(f"{code}#key=any", evening)
    await visit(f"{code}#screen", evening[:1])
    assert [result for result in results if result["fault"]] == []
    assert SHEETS - {result["where"] for result in results} == set()
    assert COMMANDS - {command for result in results for command in result["did"]} == set()
    return results


async def test_the_second_half_of_a_double_tap_does_nothing_on_any_control(party, evening):
    await double_everything(party, evening, "(given) => doubleTaps(given)", gap=299)


async def test_a_doubled_or_held_key_acts_once(party, evening):
    results = await double_everything(party, evening, "(given) => doubleKeys(given)", gap=120, keys=KEYS)
    acted = {result["name"] for result in results if result["where"] == "held" and (result["did"] or result["opened"])}
    assert acted == set("1234qaufhdgt?")
