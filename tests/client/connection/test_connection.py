"""Each move applies once, whatever the network and the server's disk do."""

import asyncio
import random

import pytest

from numerica_client.connection.connection import create_room, join_room
from numerica_client.connection.dial import Refused, Unreachable
from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Record, read_steps
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.store.base import StoreError
from tests.support.boards import board, moves
from tests.support.stage import ORDER

FULL = StoreError("database or disk is full")


@pytest.fixture
async def ada(stage):
    """Leads, and has no board."""
    return await stage.seated("create", name="Ada", role="caller", settings={"order": ORDER, "beat": 0})


@pytest.fixture
async def bo(relay, ada):
    """Holds the 2 of the first call."""
    async with await join_room(f"{relay.url}/{ada.room}", "Bo") as bo:
        await ada.do("start")
        await ada.do("draw")
        await bo.until(lambda table: table.call)
        yield bo
        relay.route.cut()


def play(connection, text):
    for word in text.split():
        connection.undo() if word == "undo" else connection.play(*moves(word))


def heard_by(connection, kind):
    heard = []
    connection.listen(lambda update: isinstance(update, kind) and heard.append(update))
    return heard


def stored_events(stage, connection):
    entries = "".join(stage.kept[connection.table.code].entries)
    return {kind: entries.count(f'"{kind}"') for kind in ("moved", "undone")}


async def settled(stage, connection):
    """The board, once the server has answered everything and agrees."""
    await stage.clock.run(connection.until(lambda table: not table.pending.unacked))
    shown = connection.table.board, connection.table.undoable
    view = (await stage.seated("resume", room=connection.table.code, token=connection.link.token)).view
    assert (m.BoardView(**view["board"]), view["undoable"]) == (m.BoardView.of(shown[0]), [*map(list, shown[1])])
    return shown[0]


async def test_a_move_shows_at_once_and_an_illegal_one_goes_nowhere(stage, bo):
    with pytest.raises(Refusal, match="wants a 1"):
        play(bo, "hand-s1")
    play(bo, "hand-c2")
    assert bo.table.board == board("| 2 | |") == await settled(stage, bo)


@pytest.mark.parametrize("lost", ["to_server", "to_client"])
async def test_moves_or_their_acks_are_lost_and_each_applies_once(stage, relay, bo, lost):
    setattr(relay.route, lost, False)
    play(bo, "hand-c1 undo hand-c2")
    await stage.clock.settle()
    relay.route.cut()
    await bo.until(lambda _: bo.link.status.state == "down")
    play(bo, "undo hand-c3")
    assert await settled(stage, bo) == board("| | 2 |")
    assert stored_events(stage, bo) == {"moved": 3, "undone": 2}


@pytest.mark.parametrize("lands", [False, True])
async def test_moves_wait_out_a_store_that_fails(stage, bo, lands):
    errors = heard_by(bo, m.Error)
    stage.store.error, stage.store.lands = FULL, lands
    play(bo, "hand-c1 undo")
    await stage.clock.advance(3)
    stage.store.error = None
    play(bo, "hand-c4")
    assert await settled(stage, bo) == board("| | | 2")
    assert stored_events(stage, bo) == {"moved": 2, "undone": 1}
    assert {error.code for error in errors} == {"unavailable"}


async def test_a_later_move_does_not_overtake_one_that_must_be_sent_again(stage, ada, bo):
    play(bo, "hand-c1")
    await ada.next("ready")
    await ada.do("draw")
    await bo.until(lambda table: table.board.hand)
    errors = heard_by(bo, m.Error)
    stage.store.error = FULL
    play(bo, "hand-s1")
    await stage.clock.advance(0.75)
    stage.store.error = None
    play(bo, "c1-s1")
    assert await settled(stage, bo) == board(stacks="2 0 0 0")
    assert [error.code for error in errors] == ["unavailable"]


async def test_a_move_that_came_too_late_is_rolled_back_with_what_was_built_on_it(stage, relay, ada, bo):
    errors = heard_by(bo, m.Error)
    relay.route.go_silent()
    play(bo, "hand-c4 undo hand-c3")
    await ada.do("go_on", call=1)
    await ada.do("draw")
    relay.route.cut()
    assert await settled(stage, bo) == board("2 | | |", hand=1)
    assert [error.code for error in errors] == ["stale_call"]


async def test_play_goes_on_from_a_backup_that_the_server_was_put_back_to(stage, relay, ada, bo):
    backup = list(stage.kept[ada.room].entries)
    stage.store.stall()
    play(bo, "hand-c1")
    await stage.store.stalled()
    relay.route.to_server = False
    play(bo, "undo")
    stage.store.go_on()
    await bo.until(lambda table: len(table.pending.unacked) == 1)
    relay.route.cut()
    await stage.stop()
    stage.kept[ada.room].entries = backup
    await stage.start()
    assert await settled(stage, bo) == board(hand=2)


async def test_moves_made_just_before_closing_are_sent(stage, ada, bo):
    play(bo, "hand-c1")
    await bo.close()
    assert bo.link.status.reason == "hung_up"
    await ada.next("ready")
    with pytest.raises(Refused):
        bo.undo()


async def test_each_ask_gets_its_own_answer(bo):
    errors = heard_by(bo, m.Error)
    asks = [c.Chat(text="Hello"), c.Chat(text=" "), c.Chat(text="Again"), c.Start()]
    answers = await asyncio.gather(*map(bo.ask, asks), return_exceptions=True)
    assert [answer and answer.code for answer in answers] == [None, "bad_message", None, "not_allowed"]
    assert errors == []


async def test_an_ask_does_not_take_the_answer_to_what_was_sent_before_it(bo):
    errors = heard_by(bo, m.Error)
    bo.send(c.Chat(text=" "))
    await bo.ask(c.Chat(text="Hello"))
    assert [error.code for error in errors] == ["bad_message"]
    bo.send(c.Ping())
    with pytest.raises(Refused, match="Only the host"):
        await bo.ask(c.Start())


async def test_an_ask_that_the_server_cannot_read_is_refused(bo):
    with pytest.raises(Refused, match="too large to send"):
        await bo.ask(c.Chat(text="x" * 9000))


async def test_an_ask_fails_when_the_link_does_and_while_it_is_down(stage, relay, bo):
    relay.route.go_silent()
    with pytest.raises(Unreachable):
        await stage.clock.run(bo.ask(c.Chat(text="Anybody?")))
    with pytest.raises(Unreachable, match="Reconnecting"):
        await bo.ask(c.Chat(text="Anybody?"))


async def test_leaving_gives_up_the_seat_and_returns_even_on_a_dead_link(stage, relay, ada, bo):
    await bo.leave()
    assert (await stage.answer("resume", room=ada.room, token=bo.link.token))["code"] == "bad_token"
    cy = await join_room(f"{relay.url}/{ada.room}", "Cy")
    relay.route.go_silent()
    await stage.clock.run(cy.leave(), within=10)


async def test_a_first_hello_is_tried_again_for_a_while_if_nothing_can_be_stored(stage):
    stage.store.error = FULL
    with pytest.raises(Refused, match="disk is full"):
        await stage.clock.run(create_room(stage.url, "Ada"))
    opening = asyncio.create_task(create_room(stage.url, "Ada"))
    await stage.clock.advance(0.5)
    stage.store.error = None
    async with await stage.clock.run(opening) as ada:
        assert ada.table.is_host


async def test_a_seat_that_the_host_gives_me_is_played_and_resumed(stage, relay, ada, bo):
    await bo.close()
    async with await join_room(f"{relay.url}/{ada.room}", "Cy") as cy:
        await ada.do("give_seat", seat=bo.table.me.seat, to=cy.table.me.seat)
        await cy.until(lambda table: table.board)
        relay.route.cut()
        play(cy, "hand-c2")
        assert (await settled(stage, cy), cy.table.me.name) == (board("| 2 | |"), "Bo")


@pytest.mark.parametrize("seed", range(3))
async def test_a_whole_round_through_every_sort_of_trouble_is_recorded_as_it_was_played(stage, relay, seed):
    chance, played = random.Random(seed), []

    async def play_round():
        async for turn in ada.turns():
            played.extend(made := leaflet_moves(turn))
            for move in made:
                ada.play(move)

    async def make_trouble():
        while not round_.done():
            await stage.clock.advance(chance.choice([0, 0.25, 1]))
            stage.store.error, stage.store.lands = chance.choice([FULL, *[None] * 4]), chance.random() < 0.5
            if (luck := chance.random()) < 0.2:
                relay.route.cut()
            elif luck < 0.25:
                relay.route.to_client = False
            elif luck < 0.3:
                await stage.start()

    async with await create_room(relay.url, "Ada", deal=seed, beat=0.25) as ada:
        await ada.start()
        round_ = asyncio.create_task(play_round())
        await asyncio.gather(round_, make_trouble())
        relay.route.cut()
    await stage.start()
    onlooker = await stage.seated("resume", room=ada.table.code, token=ada.link.token)
    await onlooker.send("export", format="record")
    (recorded,) = Record.model_validate_json((await onlooker.next("file"))["text"]).rounds[0].boards
    assert [step for call in recorded.moves for step in read_steps(call)] == [(move, False) for move in played]
    assert (ada.table.fairness, len(relay.routes) > 3) == ("checked", True)
