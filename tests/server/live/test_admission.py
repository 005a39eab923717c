"""Getting a seat, and getting it back."""

import asyncio
import hashlib
import logging

import pytest

from numerica_protocol.wire.commands import Create
from tests.support.stage import play_out
from tests.support.wires import types


async def test_a_resume_sends_the_older_socket_away_for_good(stage):
    ada, _ = await stage.playing()
    await stage.resume(ada)
    bye = (await ada.last_words())[-1]
    assert (bye["reason"], bye["retry"]) == ("replaced", False)


async def test_a_resume_wins_over_a_half_open_socket_whose_late_move_and_close_change_nothing(stage, relay):
    ada, bo = await stage.playing(wait=1)
    old = await stage.resume(ada, relay.port)
    relay.route.to_client = False
    ada = await stage.resume(ada)
    await old.move(1, 1, "hand-c4")
    await stage.clock.advance(1)
    relay.route.cut()
    await stage.clock.advance(30, step=1)

    view = (await stage.resume(bo)).view
    assert [seat["connected"] for seat in view["seats"]["seats"]] == [True, True]
    assert (view["room"]["host"]["name"], view["progress"]["waiting"]) == ("Ada", 2)
    await ada.move(1, 1, "hand-c1")
    await ada.next("ack")
    assert (await stage.resume(ada)).view["board"]["columns"] == [[2], [], [], []]


async def test_of_many_resumes_at_once_one_keeps_the_seat(stage):
    ada, _ = await stage.playing()
    await stage.start()
    wires = await asyncio.gather(*(stage.resume(ada) for _ in range(5)))
    await stage.clock.advance(1)
    assert sorted("bye" in types(wire.arrived()) for wire in wires) == [False, True, True, True, True]


async def test_what_is_sent_right_behind_a_hello_takes_effect_in_order(stage):
    ada, _ = await stage.playing()
    await stage.start()
    wire = await stage.wire()
    await wire.send("resume", room=ada.room, token=ada.token)
    await wire.move(1, 1, "hand-c1")
    await wire.send("undo", id=2, call=1, after=1)
    heard = types(await wire.catch_up())
    assert [kind for kind in heard if kind in ("welcome", "ack", "board")] == ["welcome", "ack", "ack", "board"]


async def test_a_refused_hello_may_be_followed_by_a_better_one(stage):
    ada, wire = await stage.host(), await stage.wire()
    assert (await wire.hello("join", room=ada.room, name="Bo", protocol=2))["code"] == "bad_protocol"
    assert (await wire.hello("resume", room=ada.room, token=""))["code"] == "bad_token"
    assert (await wire.hello("join", room=f" {ada.room.lower()}", name="Bo"))["seat"] == 2


async def test_a_token_opens_only_its_own_room_and_its_hash_opens_none(stage):
    ada, other = await stage.host(), await stage.host()
    for token in other.token, hashlib.sha256(ada.token.encode()).hexdigest(), ada.token[:-1]:
        assert (await stage.answer("resume", room=ada.room, token=token))["code"] == "bad_token"


async def test_a_token_is_in_no_log_store_or_other_seats_view(stage, caplog):
    caplog.set_level(logging.INFO, "websockets.client")
    caplog.set_level(logging.DEBUG)
    ada, bo = await stage.playing()
    watcher = await stage.join(ada, "Cy", role="watcher")
    bo = await stage.resume(bo)
    misdirected = await stage.wire()
    await misdirected.hello("resume", room=bo.token, token=bo.token)
    await misdirected.hello("resume", room=ada.room, token=[bo.token])
    await play_out(ada)
    for wire in ada, watcher:
        await wire.do("find", name="Bo")
        await wire.do("export", format="record")

    digest = hashlib.sha256(bo.token.encode()).hexdigest()
    stored = "".join(stage.kept[ada.room].entries)
    assert len(bo.token) >= 32
    assert digest in stored
    assert bo.token not in stored
    for text in caplog.text, ada.transcript, watcher.transcript, misdirected.transcript:
        assert bo.token not in text
        assert digest not in text


async def test_a_key_works_once_and_not_for_long(stage):
    ada = await stage.host()
    key, old = (stage.server.single_use_key(ada.room, ada.token) for _ in range(2))
    welcome = await stage.answer("claim", room=ada.room, key=key, described=True)
    assert welcome["token"] == ada.token
    assert welcome["settings"]
    assert (await stage.answer("claim", room=ada.room, key=key))["code"] == "bad_token"
    await stage.clock.advance(660, step=60)
    assert (await stage.answer("claim", room=ada.room, key=old))["code"] == "bad_token"


async def test_a_hosts_own_server_serves_just_the_room_that_it_opened(stage):
    earlier = await stage.host()
    await stage.start(open_to_all=False, idle_seconds=0)
    code, token = await stage.server.open_room(Create(name="Ada"))
    assert (await stage.answer("create", name="Bo"))["code"] == "not_allowed"
    assert (await stage.answer("resume", room=earlier.room, token=earlier.token))["code"] == "no_such_room"
    await stage.clock.advance(10)
    assert (await (await stage.neighbour()).answer("resume", room=code, token=token))["code"] == "room_elsewhere"
    assert (await stage.answer("resume", room=code, token=token))["seat"] == 1


async def test_a_class_behind_one_address_meets_no_limit(stage):
    await stage.start(max_guesses=1, max_rooms_per_address=1)
    teacher = await stage.host()
    pupils = await asyncio.gather(*(stage.join(teacher, "Sam") for _ in range(120)))
    await teacher.do("start")
    await stage.start(max_guesses=1)
    for pupil in await asyncio.gather(*map(stage.resume, pupils)):
        await pupil.move(1, 1, "hand-c1")
        assert (await pupil.next("ack", "error"))["type"] == "ack"


@pytest.mark.parametrize("hello", [{"name": "\u200b"}, {"name": "Ada", "settings": {"order": [1, 2]}}])
async def test_a_refused_create_leaves_no_room_running(stage, hello):
    assert (await stage.answer("create", **hello))["code"] == "bad_message"
    assert not stage.server.rooms.running


async def test_a_join_that_is_repeated_gets_the_same_seat_even_in_a_locked_room(stage):
    ada, token = await stage.host(), "x" * 22
    first = await stage.join(ada, token=token)
    await ada.do("lock", locked=True)
    await stage.start()
    again = await stage.join(ada, token=token)
    assert (again.seat, again.token, again.view["seats"]["count"]) == (first.seat, token, 2)
    assert (await stage.answer("join", room=ada.room, name="Cy", token="short"))["code"] == "bad_message"
