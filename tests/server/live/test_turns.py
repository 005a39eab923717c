"""A hall works in short turns, between which other rooms are served."""

import asyncio
from itertools import count

import pytest

from numerica_server.live import commits, live_room, work_queue
from numerica_server.live.loading import replay
from numerica_server.room import absentees, room, state
from numerica_server.store.base import StoreError
from tests.support.stage import ORDER
from tests.support.wires import types


@pytest.fixture
def short_turns(monkeypatch):
    """Every room of three or more is a hall, and a turn is over after one step."""
    monkeypatch.setattr(work_queue, "perf_counter", count().__next__)
    monkeypatch.setattr(work_queue, "TURN_SECONDS", 1.5)
    monkeypatch.setattr(live_room, "FEW_SEATS", 2)
    monkeypatch.setattr(room, "EVENTS_AT_ONCE", 1)
    monkeypatch.setattr(room, "LAST_EVENTS_AT_ONCE", 1)


async def hall_of(stage, size, **settings):
    ada = await stage.host(**settings)
    wires = [ada, *[await stage.join(ada, f"Guest {n}") for n in range(size - 1)]]
    await ada.send("start")
    for wire in wires:
        await wire.next("call")
    return wires


async def to_last_call(ada):
    for call in range(1, len(ORDER)):
        await ada.send("go_on", call=call)
        await ada.next("call")


async def into_tally(hall, ada):
    await ada.send("go_on", call=len(ORDER))
    while hall.room.state.phase != "over":  # noqa: ASYNC110 - nothing else tells of this moment
        await asyncio.sleep(0)
    assert hall.work.is_half_done


@pytest.mark.parametrize(("takes_turns", "done_by_pass"), [(True, [3, 6, 7]), (False, [1, 2, 3])])
async def test_work_that_asks_for_more_uses_up_a_halls_turn_and_ends_a_tables(monkeypatch, takes_turns, done_by_pass):
    queue, done, seen = work_queue.WorkQueue(), [], []
    monkeypatch.setattr(work_queue, "perf_counter", lambda: len(done))
    monkeypatch.setattr(work_queue, "TURN_SECONDS", 2.5)

    def work():
        done.append(None)
        if len(done) < 7:
            queue.later(work)

    queue.takes_turns = takes_turns
    queue.later(work)
    for _ in done_by_pass:
        await asyncio.sleep(0)
        seen.append(len(done))
    assert seen == done_by_pass


async def test_another_room_is_answered_while_a_hall_is_placed_for(stage, short_turns):
    bystander, (ada, *_) = await stage.host(), await hall_of(stage, 30)
    played = stage.server.rooms.running[ada.room].room.state.round
    await ada.send("go_on", call=1)
    await ada.next("board")  # Nor does the hall's own output wait for the end.
    await bystander.catch_up()
    assert played.open_call == 1
    assert 0 < len(played.waiting) < 30
    assert (await ada.next("call"))["index"] == 2


async def test_what_comes_during_a_tally_is_answered_after_it_and_in_order(stage, short_turns):
    ada, bo, *others = await hall_of(stage, 4)
    await to_last_call(ada)
    hall = stage.server.rooms.running[ada.room]
    await into_tally(hall, ada)
    await bo.send("chat", text="Well played")
    await others[0].drop()
    late = await stage.join(ada, "Late")
    heard = [kind for kind in types(await bo.catch_up()) if kind in ("tally", "chat")]
    assert (heard, late.view["tally"]["players"]) == (["tally", "chat"], 4)
    assert (await replay(stage.store, ada.room)).state == hall.room.state


async def test_a_commit_that_fails_during_a_tally_loses_nothing(stage, short_turns):
    ada, *_ = await hall_of(stage, 4)
    await to_last_call(ada)
    hall = stage.server.rooms.running[ada.room]
    stage.store.stall()
    await into_tally(hall, ada)
    stage.store.error = StoreError("the disk is full")
    stage.store.go_on()
    await ada.next("notice")
    stage.store.error = None
    await stage.clock.advance(1)
    await ada.send("go_on", call=len(ORDER))
    assert (await ada.next("tally"))["players"] == 4


async def test_a_server_that_stops_during_a_tally_stores_it(stage, short_turns):
    ada, *_ = await hall_of(stage, 4)
    await to_last_call(ada)
    hall = stage.server.rooms.running[ada.room]
    await into_tally(hall, ada)
    await stage.start()
    assert (await stage.resume(ada)).view["tally"]["players"] == 4


async def fail_one_commit(stage, wire):
    stage.store.error = StoreError("the disk is full")
    await wire.ask("lock", locked=True)
    stage.store.error = None
    await stage.clock.advance(2)


async def test_a_halls_stored_chat_that_was_not_sent_yet_outlasts_a_failed_commit(stage, monkeypatch):
    monkeypatch.setattr(state, "TABLE_SIZE", 1)
    ada, bo = await stage.playing()
    for text in "Sent at once", "Throttled":
        await ada.do("chat", text=text)
    stage.store.error = StoreError("the disk is full")
    await ada.ask("chat", text="Refused")
    await fail_one_commit(stage, ada)
    assert [said["text"] for said in await bo.catch_up() if said["type"] == "chat"] == ["Sent at once", "Throttled"]


async def test_nobody_is_dealt_in_without_a_welcome_when_a_room_recovers(stage, monkeypatch):
    monkeypatch.setattr(absentees, "GRACE_SECONDS", 0)
    ada = await stage.host(calling="box", order=None)
    await (bo := await stage.join(ada)).drop()
    await stage.clock.settle()
    await ada.do("start")
    for call, number in enumerate(ORDER[:28], 1):
        await ada.do("draw", number=number)
        await ada.do("go_on", call=call)
    bo = await stage.resume(bo)
    assert bo.view["board"] is None
    await ada.do("take_back", call=28)
    await fail_one_commit(stage, ada)
    await bo.last_words()
    assert (await stage.resume(bo)).view["board"]


async def counts(stage):
    tables = "result_boards", "result_rows", "result_rounds"
    return [(await stage.store.select(f"SELECT count(*) FROM @{table}", {}))[0][0] for table in tables]


async def test_boards_go_ahead_of_a_tally_that_is_told_only_when_all_is_stored(stage, monkeypatch):
    monkeypatch.setattr(commits, "ROWS_AHEAD", 2)
    ada, *_ = await hall_of(stage, 5)
    await to_last_call(ada)
    append, seen = stage.store.real.append, []

    async def fails_at_the_tally(entries):
        seen.append(await counts(stage))
        if len(seen) == 4:
            raise StoreError("the disk is full")
        return await append(entries)

    monkeypatch.setattr(stage.store.real, "append", fails_at_the_tally)
    await ada.send("go_on", call=len(ORDER))
    assert "tally" not in types(await ada.up_to("notice"))
    assert seen == [[0, 0, 0], [2, 0, 0], [4, 0, 0], [5, 0, 0]]
    await stage.clock.advance(1)
    await ada.send("go_on", call=len(ORDER))
    await ada.next("tally")
    assert await counts(stage) == [5, 5, 1]
    assert (await replay(stage.store, ada.room)).state.phase == "over"


async def test_no_step_follows_a_fault_that_drops_the_steps(short_turns):
    def steps(name, fails):
        yield from [None] * 5
        done.append(name)
        assert not fails

    queue, done = work_queue.WorkQueue(lambda: queue.drop_steps(), lambda: done.append("finish")), []
    queue.takes_turns = True
    queue.do_first(steps("first", fails=True))
    queue.do_first(steps("second", fails=False))
    queue.do(done.append, "waiting")
    for _ in range(20):
        await asyncio.sleep(0)
    assert (done, queue.is_idle) == (["first", "waiting"], True)


async def test_a_flood_is_worked_off_without_a_break(short_turns, monkeypatch):
    monkeypatch.setattr(work_queue, "MOST_WAITING", 10)
    queue, done = work_queue.WorkQueue(), []
    queue.takes_turns = True
    for number in range(50):
        queue.do(done.append, number)
    assert len(done) < 5
    await asyncio.sleep(0)
    assert done == list(range(50))
