"""Nothing is shown before it is stored, whatever becomes of a commit."""

import asyncio

import pytest

from numerica_protocol.wire import commands as c
from numerica_server.room import events, machine
from numerica_server.store.base import StoreError
from tests.support.wires import types

FULL = StoreError("database or disk is full")
HOLDING = {"columns": [[], [], [], []], "stacks": [0, 0, 0, 0], "hand": 2}
PLACED = {"columns": [[2], [], [], []], "stacks": [0, 0, 0, 0], "hand": None}


async def mend(stage):
    stage.store.error = None
    await stage.clock.advance(2)


async def test_all_of_a_rooms_output_waits_in_order_behind_a_slow_commit(stage):
    ada, bo = await stage.playing()
    stage.store.stall()
    await ada.move(1, 1, "hand-c1")
    await stage.store.stalled()
    await ada.move(2, 1, "hand-c2")
    await ada.socket.send("{")
    await ada.move(1, 1, "hand-c1")
    await ada.send("ping")
    await bo.move(1, 1, "hand-c1")
    cy = await stage.wire()
    await cy.send("join", room=ada.room, name="Cy")
    await stage.clock.advance(2)
    assert ada.arrived() == bo.arrived() == cy.arrived() == []

    stage.store.go_on()
    heard = [kind for kind in types(await ada.up_to("call")) if kind != "progress"]
    assert heard == ["ack", "illegal_move", "bad_message", "ack", "pong", "call"]
    assert (await cy.next("welcome"))["view"]["calls"] == [2, 1]


async def test_a_resume_does_not_show_a_move_that_is_not_stored_yet(stage):
    ada, _ = await stage.playing()
    stage.store.stall()
    await ada.move(1, 1, "hand-c1")
    await stage.store.stalled()
    again = await stage.wire()
    await again.send("resume", room=ada.room, token=ada.token)
    await stage.clock.advance(1)
    stage.store.error = FULL
    stage.store.go_on()
    assert types(await again.last_words()) == ["unavailable"]
    await mend(stage)
    again = await stage.resume(ada)
    assert (again.last_id, again.view["board"]) == (0, HOLDING)


async def test_what_rooms_do_during_one_commit_goes_into_the_next_together(stage):
    first, *others = [(await stage.playing())[0] for _ in range(5)]
    stage.store.stall()
    stage.store.commits.clear()
    await first.move(1, 1, "hand-c1")
    await stage.store.stalled()
    for ada in others:
        await ada.move(1, 1, "hand-c1")
        await ada.send("undo", id=2, call=1)
    await stage.clock.advance(1)
    stage.store.go_on()
    for ada in others:
        await ada.next("board")
    assert [len(entries) for entries in stage.store.commits] == [1, 4]


async def test_a_failed_commit_acks_nothing_and_play_goes_on_afterwards(stage, caplog):
    ada, bo = await stage.playing()
    await bo.move(1, 1, "hand-c1")
    await bo.next("ack")
    stage.store.error = FULL
    for _ in range(3):
        await ada.move(1, 1, "hand-c1")
        error = await ada.next("error", "ack")
        assert (error["code"], error["id"]) == ("unavailable", 1)
        assert "disk is full" in error["message"]
        await stage.clock.advance(1)
    heard = await bo.catch_up()
    assert "call" not in types(heard)
    assert sum("cannot save" in message.get("text", "") for message in heard) == 1
    assert caplog.text.count("disk is full") == 1

    await mend(stage)
    await ada.move(1, 1, "hand-c1")
    assert (await ada.next("ack", "error")) == {"type": "ack", "id": 1}
    assert (await bo.next("call"))["index"] == 2
    assert "can save again" in (await bo.next("notice"))["text"]
    await stage.start()
    assert (await stage.resume(ada)).view["board"] == PLACED | {"hand": 1}


async def test_what_was_decided_behind_a_failed_commit_is_refused_too(stage):
    ada, bo = await stage.playing()
    stage.store.stall()
    await ada.move(1, 1, "hand-c1")
    await stage.store.stalled()
    await bo.move(1, 1, "hand-c1")
    await ada.move(1, 1, "hand-c1")
    await ada.move(2, 2, "hand-s1", after=1)
    await ada.send("ping")
    await stage.clock.advance(1)
    stage.store.error = FULL
    stage.store.go_on()
    assert types(await ada.up_to("pong")) == ["unavailable"] * 3 + ["pong"]
    assert (await bo.next("error", "ack", "call"))["code"] == "unavailable"
    await mend(stage)
    bo = await stage.resume(bo)
    assert (bo.last_id, bo.view["calls"], bo.view["board"]) == (0, [2], HOLDING)


async def test_a_commit_that_landed_unanswered_is_applied_once(stage):
    ada, bo = await stage.playing()
    stage.store.error, stage.store.lands = StoreError("the connection was lost"), True
    await ada.move(1, 1, "hand-c1")
    assert (await ada.next("error", "ack"))["code"] == "unavailable"
    await mend(stage)
    assert (await ada.next("bye"))["retry"]
    assert (await bo.next("bye"))["retry"]
    ada = await stage.resume(ada)
    assert (ada.last_id, ada.view["board"]) == (1, PLACED)


async def test_a_commit_that_lands_long_after_it_failed_is_not_written_over(stage):
    ada, bo = await stage.playing()
    stage.store.error = StoreError("the connection was lost")
    await ada.move(1, 1, "hand-c1")
    await ada.next("error")
    await mend(stage)
    await stage.store.real.append(stage.store.commits[-1])
    await bo.move(1, 1, "hand-c3")
    assert (await bo.next("error", "ack"))["code"] == "unavailable"
    await stage.clock.run(bo.next("bye"))
    assert (await stage.resume(ada)).view["board"] == PLACED
    assert (await stage.resume(bo)).view["board"] == HOLDING


async def test_hellos_that_cannot_be_stored_leave_no_seat_and_are_no_guesses(stage):
    await stage.start(max_guesses=1)
    ada = await stage.host()
    stage.store.error = FULL
    for _ in range(3):
        assert (await stage.answer("join", room=ada.room, name="Bo"))["code"] == "unavailable"
        assert (await stage.answer("create", name="Cy"))["code"] == "unavailable"
    await mend(stage)
    assert [seat["name"] for seat in (await stage.join(ada)).view["seats"]["seats"]] == ["Ada", "Bo"]
    await stage.clock.advance(10)
    assert list(stage.server.rooms.running) == [ada.room]


async def test_a_removal_that_was_not_stored_does_not_stand(stage):
    ada, bo = await stage.playing()
    stage.store.error = FULL
    assert (await ada.ask("remove", seat=bo.seat))["code"] == "unavailable"
    assert "bye" not in types(await bo.last_words())
    await mend(stage)
    assert (await stage.resume(bo)).view["board"] == HOLDING


async def test_a_seat_that_was_not_given_after_all_stays_its_owners(stage):
    ada, bo = await stage.playing()
    cy = await stage.join(ada, "Cy")
    await bo.drop()
    await stage.clock.advance(1)
    stage.store.error = FULL
    assert (await ada.ask("give_seat", seat=bo.seat, to=cy.seat))["code"] == "unavailable"
    await mend(stage)
    assert "welcome" not in types(await cy.last_words())
    assert [(await stage.resume(each)).seat for each in (bo, cy)] == [bo.seat, cy.seat]


async def test_a_player_whose_move_cannot_be_stored_does_not_run_out_of_time(stage):
    ada, _ = await stage.playing(clock=5)
    stage.store.error = FULL
    for _ in range(10):
        await ada.move(1, 1, "hand-c3")
        await stage.clock.advance(1)
    await mend(stage)
    await ada.move(1, 1, "hand-c3")
    assert "board" not in types(await ada.up_to("ack"))


async def test_the_server_finds_out_by_itself_that_it_can_store_again(stage):
    async def health():
        reader, writer = await asyncio.open_connection("127.0.0.1", stage.port)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n")
        answer = await reader.read()
        writer.close()
        return int(answer.split()[1])

    stage.store.error = FULL
    await stage.answer("create", name="Ada")
    await stage.clock.advance(10)
    assert await health() == 503
    stage.store.error = None
    await stage.clock.advance(10)
    assert await health() == 200


async def test_a_bug_in_the_store_is_a_failed_commit_and_leaves_no_hole(stage, caplog):
    ada, _ = await stage.playing()
    stage.store.error = RuntimeError("a bug")
    await ada.move(1, 1, "hand-c1")
    assert (await stage.clock.run(ada.next("error", "ack")))["code"] == "unavailable"
    await mend(stage)
    assert (await stage.resume(ada)).view["board"] == HOLDING
    assert "a bug" in caplog.text
    caplog.clear()


def fail_half_way(room, seat, command):
    room.record(events.Locked(True))
    raise ZeroDivisionError


def record_nonsense(room, seat, command):
    room.record(events.Locked(object()))


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
@pytest.mark.parametrize("bug", [fail_half_way, record_nonsense])
async def test_a_fault_stays_in_its_room_which_comes_back_as_it_was_stored(stage, monkeypatch, caplog, bug):
    monkeypatch.setitem(machine.HANDLERS, c.Find, bug)
    (ada, bo), (other, _), (first, _) = [await stage.playing() for _ in range(3)]
    await ada.move(1, 1, "hand-c1")
    await ada.next("ack")
    stage.store.stall()
    await first.move(1, 1, "hand-c1")
    await stage.store.stalled()
    await other.move(1, 1, "hand-c1")
    await bo.send("find", name="Ada")
    await stage.clock.advance(1)
    stage.store.go_on()

    assert (await stage.clock.run(other.next("ack", "error", "bye")))["type"] == "ack"
    bye = await ada.next("bye")
    assert (bye["reason"], bye["retry"]) == ("fault", True)
    ada = await stage.resume(ada)
    assert (ada.view["board"], ada.view["room"]["locked"]) == (PLACED, False)
    assert f"room {ada.room} failed" in caplog.text
    caplog.clear()
