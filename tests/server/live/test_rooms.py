"""Rooms come into memory when they are asked for, and are the same when they do."""

import asyncio

import pytest

from numerica_server.store.base import StoreError
from tests.support.stage import play_out
from tests.support.wires import types


async def test_a_restart_tells_the_clients_and_keeps_the_game(stage):
    ada, bo = await stage.playing()
    await ada.move(7, 1, "hand-c3")
    await bo.do("chat", text="Back in a moment")
    ada = await stage.resume(ada)
    before = ada.view
    await stage.start()
    for wire in ada, bo:
        bye = (await wire.last_words())[-1]
        assert (bye["reason"], bye["retry"]) == ("shutdown", True)
    await stage.resume(bo)
    ada = await stage.resume(ada)
    assert (ada.last_id, ada.view) == (7, before)


async def test_a_shutdown_does_not_say_that_the_others_dropped_out(stage):
    ada, bo = await stage.playing()
    await stage.clock.run(stage.stop())
    for wire in ada, bo:
        assert types(await wire.last_words()) == ["bye"]


async def test_a_shutdown_stores_and_acks_what_is_under_way(stage):
    ada, _ = await stage.playing()
    stage.store.stall()
    await ada.move(1, 1, "hand-c1")
    await stage.store.stalled()
    stopping = asyncio.create_task(stage.stop())
    await stage.clock.advance(1)
    stage.store.go_on()
    await stopping
    assert [kind for kind in types(await ada.last_words()) if kind in ("ack", "bye")] == ["ack", "bye"]


async def test_a_shutdown_waits_only_a_few_seconds_for_a_stuck_store_and_acks_nothing(stage):
    ada, _ = await stage.playing()
    stage.store.stall()
    await ada.move(1, 1, "hand-c1")
    await stage.store.stalled()
    await stage.clock.run(stage.stop(), within=8)
    assert types(await ada.last_words()) == ["bye"]


async def test_a_hello_during_a_shutdown_opens_no_room(stage):
    ada, _ = await stage.playing()
    late = await stage.wire()
    stage.store.stall()
    await ada.move(1, 1, "hand-c1")
    await stage.store.stalled()
    stopping = asyncio.create_task(stage.stop())
    await stage.clock.advance(0.5)
    await late.send("create", name="Cy")
    await stage.clock.advance(0.5)
    stage.store.go_on()
    await stopping
    assert "welcome" not in types(await late.last_words())
    assert list(stage.kept) == [ada.room]


async def test_the_clock_stands_still_while_the_server_is_down_and_the_room_is_empty(stage):
    ada, _ = await stage.playing(clock=30)
    await stage.clock.advance(9)
    await stage.stop()
    await stage.clock.advance(3600, step=600)
    await stage.start()
    watcher = await stage.join(ada, "Cy", role="watcher")
    await stage.clock.advance(40, step=1)
    heard = await watcher.catch_up()
    assert "call" not in types(heard)
    assert heard[0] == {"type": "clock", "clock": 20, "running": False}
    ada = await stage.resume(ada)
    assert ada.view["call"]["clock"] == 20
    began = stage.clock.now
    assert (await stage.clock.run(ada.next("board")))["why"] == "placed_for_you"
    assert stage.clock.now - began == pytest.approx(20, abs=0.5)


async def test_nothing_is_read_at_the_start_and_a_room_once_for_all_who_ask(stage):
    (ada, bo), _ = await stage.playing(), await stage.playing()
    await stage.start()
    await stage.clock.advance(10)
    assert stage.store.reads == []
    await asyncio.gather(stage.resume(ada), stage.resume(bo))
    assert stage.store.reads == [ada.room]


async def test_an_idle_room_leaves_memory_and_comes_back(stage):
    await stage.start(idle_seconds=30)
    ada, bo = await stage.playing()
    watched = await stage.host()
    await ada.move(1, 1, "hand-c1")
    await ada.next("ack")
    await ada.drop()
    await bo.drop()
    await stage.clock.advance(25, step=1)
    assert set(stage.server.rooms.running) == {ada.room, watched.room}
    await stage.clock.advance(15, step=1)
    assert set(stage.server.rooms.running) == {watched.room}
    assert (await stage.resume(ada)).view["board"]["columns"][0] == [2]


async def test_a_room_runs_in_one_process_until_that_lets_it_go(stage):
    await stage.start(idle_seconds=0)
    other = await stage.neighbour()
    ada = await stage.host()
    assert (await other.answer("resume", room=ada.room, token=ada.token))["code"] == "room_elsewhere"
    await ada.drop()
    await stage.clock.advance(10)
    assert (await other.resume(ada)).seat == ada.seat
    assert (await stage.answer("join", room=ada.room, name="Bo"))["code"] == "room_elsewhere"


async def test_a_room_that_the_store_has_given_to_another_sends_everybody_after_it(stage, monkeypatch):
    async def left_out(entries):
        return [entry.code for entry in entries]

    ada, _ = await stage.playing()
    monkeypatch.setattr(stage.store.real, "append", left_out)
    await ada.move(1, 1, "hand-c1")
    (bye,) = await ada.last_words()
    assert (bye["reason"], bye["retry"]) == ("moved", True)


@pytest.mark.parametrize(("keep_days", "kept"), [(0, 1), (1, 3)])
async def test_old_rooms_are_deleted_but_never_an_unfinished_one(stage, keep_days, kept):
    (unfinished, _), (finished, _), _lobby = await stage.playing(), await stage.playing(), await stage.host()
    await play_out(finished)
    await stage.start(keep_days=keep_days)
    await stage.clock.advance(10)
    assert len(stage.kept) == kept
    assert (await stage.resume(unfinished)).view["phase"] == "playing"


@pytest.mark.parametrize(
    "entry",
    ["[{", '[{"event":"from_the_future"}]', '[{"event":"moved","seat":1,"id":9,"source":"c4","target":"s1"}]'],
    ids=["cut short", "unknown", "illegal"],
)
async def test_a_damaged_room_is_refused_and_left_alone_while_the_others_play(stage, caplog, entry):
    (ada, _), (other, _) = await stage.playing(), await stage.playing()
    await stage.stop()
    journal = stage.kept[ada.room].entries
    journal.append(entry)
    before = list(journal)
    await stage.start(keep_days=0)
    assert (await stage.answer("resume", room=ada.room, token=ada.token))["code"] == "room_damaged"
    other = await stage.resume(other)
    await other.move(1, 1, "hand-c1")
    await other.next("ack")
    await stage.clock.advance(10)
    assert stage.kept[ada.room].entries == before
    assert f"room {ada.room} is damaged" in caplog.text


async def test_a_room_that_cannot_be_read_just_now_can_be_later(stage, monkeypatch):
    async def busy(code, after):
        raise StoreError("database is locked")

    ada, _ = await stage.playing()
    await stage.start()
    with monkeypatch.context() as patch:
        patch.setattr(stage.store.real, "read", busy)
        assert (await stage.answer("resume", room=ada.room, token=ada.token))["code"] == "unavailable"
    assert (await stage.resume(ada)).view["calls"] == [2]


async def test_a_room_that_everybody_left_stays_closed(stage):
    ada = await stage.host()
    await ada.send("leave")
    assert (await ada.last_words())[-1]["reason"] == "left"
    await stage.start()
    assert (await stage.answer("join", room=ada.room, name="Bo"))["code"] == "no_such_room"
