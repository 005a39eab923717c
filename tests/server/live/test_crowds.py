"""What keeps a busy server and a hall cheap."""

import asyncio
import gc
import weakref

import pytest

from numerica_server.live import journal, outbox
from tests.support.wires import types


@pytest.fixture
def busy_from_three(monkeypatch):
    for module in (journal, outbox):
        monkeypatch.setattr(module, "BUSY_GUESTS", 3)


async def three_playing(stage):
    ada = await stage.host()
    others = [await stage.clock.run(stage.join(ada, name)) for name in ("Bo", "Cy")]
    await stage.clock.run(ada.do("start"))
    await stage.clock.advance(1)
    return ada, *others


async def test_a_busy_server_commits_at_once_at_a_human_pace(stage, busy_from_three):
    ada, bo, _ = await three_playing(stage)
    for wire in (ada, bo):
        await wire.move(1, 1, "hand-c1")
        assert (await wire.next("ack"))["id"] == 1  # The clock stands still.


async def rush(stage, wire):
    stage.store.stall()
    await wire.send("chat", text="Hello")
    await stage.store.stalled()
    for _ in range(50):
        await wire.send("ping")
    await stage.clock.settle()
    stage.store.go_on()
    for _ in range(50):
        await wire.next("pong")


async def test_after_a_rush_a_busy_server_gathers_moves_into_one_commit(stage, busy_from_three):
    ada, bo, _ = await three_playing(stage)
    await rush(stage, ada)
    stage.store.commits.clear()
    for wire in (ada, bo):
        await wire.move(1, 1, "hand-c1")
        await stage.clock.settle()
    assert (stage.store.commits, ada.arrived()) == ([], [])
    await stage.clock.advance(journal.GATHER_SECONDS, step=journal.GATHER_SECONDS)
    await asyncio.gather(ada.next("ack"), bo.next("ack"))
    assert len(stage.store.commits) == 1


async def test_a_call_to_a_crowd_does_not_wait_for_more_to_gather(stage, busy_from_three):
    wires = await three_playing(stage)
    await rush(stage, wires[0])
    for wire in wires:
        await wire.move(1, 1, "hand-c1")
    assert (await wires[0].next("call"))["index"] == 2


async def test_guests_are_counted_however_they_go(stage):
    ada, bo = await stage.playing()
    await stage.resume(bo)
    assert stage.server.journal.guests == 2
    await ada.send("leave")
    await ada.next("bye")
    assert stage.server.journal.guests == 1
    await stage.stop()
    assert stage.server.journal.guests == 0


async def test_a_hall_shares_one_rate_for_searching_but_its_host_has_their_own(stage):
    await stage.start(message_burst=60)
    ada = await stage.host()
    for _ in range(48):
        await ada.send("add_seat", name="Di")
    bo, cy = await stage.join(ada), await stage.join(ada, "Cy")
    for wire in (bo, cy):
        for _ in range(31):
            await wire.send("find", name="Ada")
        answers = [kind for kind in types(await wire.catch_up()) if kind in ("found", "limit")]
    assert answers == ["found"] * 29 + ["limit"] * 2
    await ada.do("find", name="Bo")


async def test_a_room_that_has_ended_is_freed_without_the_collector(stage):
    gc.disable()
    try:
        wires = await stage.playing()
        room = weakref.ref(stage.server.rooms.running[wires[0].room])
        for wire in wires:
            await wire.send("leave")
            await wire.next("bye")
        await stage.clock.advance(10)
        assert room() is None
    finally:
        gc.enable()
