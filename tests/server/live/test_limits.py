"""Past a limit comes a refusal that names it, and ordinary play meets none."""

import asyncio

import pytest

from tests.support.stage import play_out
from tests.support.wires import types

NO_ROOM = "ZZZZZ"


def names(answer, limit):
    assert "limit" in (answer.get("code"), answer.get("reason")), answer
    return limit in answer["message"]


async def test_a_name(stage):
    await stage.start(max_name=12)
    ada = await stage.host()
    await stage.join(ada, "é" * 12)
    assert names(await stage.answer("join", room=ada.room, name="x" * 13), "12 characters")
    assert names(await stage.answer("create", name="x" * 13), "12 characters")
    assert names(await ada.ask("add_seat", name="x" * 13), "12 characters")


async def test_a_line_of_chat(stage):
    ada = await stage.host()
    await ada.do("chat", text="🎲" * 300)
    assert names(await ada.ask("chat", text="x" * 301), "300 characters. Yours has 301")


async def test_seats_of_which_one_that_was_left_is_free_again(stage):
    await stage.start(max_seats=2)
    ada = await stage.host()
    bo = await stage.join(ada)
    assert names(await stage.answer("join", room=ada.room, name="Cy", role="watcher"), "it has 2 seats")
    assert names(await ada.ask("add_bot"), "it has 2 seats")
    bo = await stage.resume(bo)
    await bo.send("leave")
    await bo.last_words()
    await stage.join(ada, "Cy")


async def test_rooms_which_never_keeps_anybody_from_a_game_that_exists(stage):
    earlier, _ = await stage.playing()
    await stage.start(max_rooms=2)
    ada, _ = await stage.host(), await stage.host()
    assert names(await stage.answer("create", name="Cy"), "it runs 2 rooms")
    await ada.drop()
    await stage.clock.advance(1)
    await stage.host()
    await stage.resume(earlier)


async def test_rooms_that_are_asked_for_in_the_same_instant(stage, monkeypatch):
    async def create_slowly(code):
        await asyncio.sleep(1)
        return await create(code)

    await stage.start(max_rooms=2)
    create = stage.store.real.create
    monkeypatch.setattr(stage.store.real, "create", create_slowly)
    answers = await stage.clock.run(asyncio.gather(*(stage.answer("create", name="Ada") for _ in range(4))))
    assert sorted(types(answers)) == ["limit", "limit", "welcome", "welcome"]


async def test_bots_in_a_room_and_in_all(stage):
    await stage.start(max_bots_per_room=2, max_bots=3)
    ada, other = await stage.host(), await stage.host()
    for host in ada, ada, other:
        await host.do("add_bot", level="leaflet")
    assert names(await other.ask("add_bot"), "server has all the bots that it may: 3")
    await other.do("remove", seat=2)
    assert names(await ada.ask("add_bot"), "room has all the bots that it may: 2")
    await other.do("add_bot")
    assert names(await other.ask("restore", seat=2), "server has all the bots that it may: 3")


async def test_new_rooms_from_one_address(stage):
    await stage.start(max_rooms_per_address=2)
    ada, _ = await stage.host(), await stage.host()
    assert names(await stage.answer("create", name="Cy"), "opened 2 rooms")
    await stage.join(ada)
    await stage.clock.advance(1800, step=600)
    await stage.host()


async def test_guesses_past_which_only_a_right_token_gets_in(stage):
    await stage.start(max_guesses=2)
    ada = await stage.host()
    assert (await stage.answer("join", room=NO_ROOM, name="Bo"))["code"] == "no_such_room"
    assert (await stage.answer("resume", room=ada.room, token="wrong"))["code"] == "bad_token"
    for room in NO_ROOM, ada.room:
        assert names(await stage.answer("join", room=room, name="Bo"), "limit is 2 a minute")
        assert names(await stage.answer("resume", room=room, token="wrong"), "limit is 2 a minute")
    await stage.resume(ada)
    await stage.clock.advance(30, step=1)
    await stage.join(ada)


async def test_guesses_that_are_made_in_the_same_instant(stage, monkeypatch):
    async def hold_slowly(code):
        await asyncio.sleep(2 if code == ada.room else 1)
        return await hold(code)

    ada = await stage.host()
    await stage.start(max_guesses=2)
    hold = stage.store.real.hold
    monkeypatch.setattr(stage.store.real, "hold", hold_slowly)
    guesses = [stage.answer("join", room=room, name="Bo") for room in [NO_ROOM] * 3 + [ada.room]]
    assert names((await stage.clock.run(asyncio.gather(*guesses)))[-1], "wrong codes")


async def test_a_limit_of_0_by_address_is_none(stage):
    await stage.start(max_guesses=0, max_rooms_per_address=0)
    await stage.host()
    assert (await stage.answer("join", room=NO_ROOM, name="Bo"))["code"] == "no_such_room"


async def test_undos_have_a_burst_and_then_a_rate_while_moves_have_none(stage):
    await stage.start(message_burst=50, message_rate=5)
    ada, bo = await stage.playing()
    for pair in range(51):
        await ada.move(2 * pair + 1, 1, "hand-c1")
        await ada.send("undo", id=2 * pair + 2, call=1)
    heard = await ada.catch_up()
    assert types(heard).count("ack") == 101
    assert names(heard[-1], "limit is 5 a second")
    await bo.do("chat", text="Each seat has its own")
    await stage.clock.advance(0.5)
    await ada.do("undo", id=102, call=1)


async def test_a_whole_round_in_no_time_meets_no_rate(stage):
    await stage.start(message_burst=5)
    ada, _ = await stage.playing()
    assert (await play_out(ada))["final"]
    assert '"error"' not in ada.transcript


async def test_a_finish_is_free_only_while_it_finishes_something(stage):
    await stage.start(message_burst=5)
    ada, bo = await stage.playing(beat=10, calling="leader")
    for call in range(1, 53):
        await ada.do("draw")
        await ada.do("go_on", call=call)
    for command_id in range(1, 7):
        await bo.send("finish", id=command_id, call=52)
    assert types(await bo.catch_up()).count("ack") == 5


async def test_a_rooms_chat_as_a_whole(stage):
    await stage.start(message_burst=50)
    ada, bo = await stage.playing()
    for wire in [ada, bo] * 25:
        await wire.do("chat", text="Hello")
    assert names(await bo.ask("chat", text="Hello"), "Wait a moment")


@pytest.mark.parametrize("frame", ["{", '{"type":"start"}', '{"type":"undo","id":1,"call":1}'])
async def test_a_seat_that_goes_on_being_refused_is_sent_away_for_a_while(stage, frame):
    await stage.start(message_burst=50)
    ada, bo = await stage.playing()
    for _ in range(110):
        await bo.socket.send(frame)
    bye = (await bo.last_words())[-1]
    assert names(bye, "Wait a moment")
    assert bye["retry"]
    assert names(await stage.answer("resume", room=bo.room, token=bo.token), "Wait a moment")
    await ada.do("chat", text="Still here")
    await stage.clock.advance(10)
    assert (await stage.resume(bo)).view["board"]["hand"] == 2


async def test_a_socket_with_no_seat_has_a_rate_too(stage):
    await stage.start(message_burst=50)
    wire = await stage.wire()
    for _ in range(60):
        await wire.send("ping")
    *pongs, bye = await wire.last_words()
    assert len(pongs) == 50
    assert names(bye, "Wait a moment")


async def test_the_time_to_say_hello(stage):
    await stage.start(hello_seconds=5)
    ada, silent = await stage.host(), await stage.wire()
    no_request, writer = await asyncio.open_connection("127.0.0.1", stage.port)
    await stage.clock.advance(4)
    assert await silent.catch_up() == []
    await stage.clock.advance(3)
    assert names((await silent.last_words())[-1], "within 5 seconds")
    assert await no_request.read() == b""
    writer.close()
    await ada.do("start")


async def test_sockets_with_no_seat_of_which_the_oldest_gives_way(stage):
    await stage.start(max_strangers=2)
    ada = await stage.host()
    oldest, younger = await stage.wire(), await stage.wire()
    await stage.join(ada)
    assert names((await oldest.last_words())[-1], "2 connections are waiting")
    assert await younger.catch_up() == []
    await ada.do("start")


async def test_sockets_that_have_a_seat_push_no_slower_one_out(stage):
    await stage.start(max_strangers=2)
    slow = await stage.wire()
    for _ in range(3):
        await stage.host()
    assert (await slow.hello("create", name="Bo"))["type"] == "welcome"


@pytest.mark.parametrize("pieces", [1, 3])
async def test_a_frame_whole_or_in_pieces(stage, pieces):
    def ping(size):
        frame = '{"type":"ping"}'.ljust(size)
        return frame if pieces == 1 else [frame[:5], frame[5:900], frame[900:]]

    await stage.start(max_frame=1024)
    ada, _ = await stage.playing()
    await ada.socket.send(ping(1024))
    await ada.next("pong")
    await ada.socket.send(ping(1025))
    assert names((await ada.last_words())[-1], "limit is 1,024 bytes")
    assert (await stage.resume(ada)).view["board"]["hand"] == 2


async def test_codes_grow_longer_rather_than_run_out(stage, monkeypatch):
    monkeypatch.setattr("secrets.choice", lambda letters: "B")
    await stage.start()
    hosts = [await stage.host() for _ in range(4)]
    assert [host.room for host in hosts] == ["B" * size for size in (5, 6, 7, 8)]
    assert (await stage.join(hosts[-1], "Bo")).room == "BBBBBBBB"
