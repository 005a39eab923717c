"""A link mends itself, says how it is, and knows when to stop."""

import asyncio
from itertools import pairwise

import pytest

from numerica_client.connection.connection import create_room, join_room
from numerica_client.connection.dial import Refused
from numerica_client.connection.link import LONGEST_WAIT, LinkState, back_off
from numerica_protocol.wire import commands as c


@pytest.fixture
async def ada(relay):
    async with await create_room(relay.url, "Ada") as ada:
        yield ada
        for route in relay.routes:
            route.cut()


def states_of(connection):
    states = []
    connection.listen(lambda update: isinstance(update, LinkState) and states.append(update))
    return states


def until_it_is(stage, connection, state, within=60):
    return stage.clock.run(connection.until(lambda _: connection.link.status.state == state), within)


def test_the_back_off_doubles_up_to_a_cap_and_is_spread():
    assert [back_off(failures, lambda: 1) for failures in (0, 1, 2, 3, 4, 10**6)] == [0.2, 0.4, 0.8, 1.6, 3, 3]
    assert back_off(9, lambda: 0) == 0.75
    assert len({back_off(9) for _ in range(10)}) > 1


async def test_a_dead_link_is_noticed_within_ten_seconds_and_mended(stage, relay, ada):
    states = states_of(ada)
    relay.route.go_silent()
    relay.is_up = False
    await stage.clock.advance(8)
    assert states == []
    await until_it_is(stage, ada, "down", within=2)
    relay.is_up = True
    await until_it_is(stage, ada, "up")
    assert [state.message for state in states] == ["The connection is lost. Reconnecting…", "Connected again."]
    await ada.start()


async def test_a_silent_socket_is_left_within_five_seconds_for_one_that_works(stage, relay, ada):
    states = states_of(ada)
    relay.route.go_silent()
    await stage.clock.advance(5)
    assert ([state.state for state in states], len(relay.routes)) == (["down", "up"], 2)
    await ada.start()


async def test_a_socket_that_answers_after_all_is_kept(stage, relay, ada):
    states, first = states_of(ada), relay.route
    first.client.transport.pause_reading()
    while len(relay.routes) == 1:
        await stage.clock.advance(0.125, step=0.125)
    first.client.transport.resume_reading()
    await stage.clock.advance(10)
    assert (states, len(relay.routes), len(stage.server.listener.sockets)) == ([], 2, 1)
    await ada.start()


async def test_ten_minutes_of_thought_disturb_nothing(stage, relay, ada):
    states = states_of(ada)
    await stage.clock.advance(600, step=1)
    assert (states, len(relay.routes)) == ([], 1)


async def test_a_long_outage_is_tried_neither_too_often_nor_too_seldom(stage, relay, ada):
    states = states_of(ada)
    relay.is_up = False
    relay.route.cut()
    await stage.clock.advance(60)
    waits = [later - earlier for earlier, later in pairwise(relay.dialled_at)]
    assert waits[0] <= 1
    assert all(LONGEST_WAIT / 4 <= wait <= LONGEST_WAIT + 1 for wait in waits[4:])
    relay.is_up = True
    await until_it_is(stage, ada, "up", within=LONGEST_WAIT + 2)
    assert [state.state for state in states] == ["down", "up"]


async def test_a_server_that_welcomes_and_hangs_up_is_not_hammered(stage, relay, ada):
    ada.listen(lambda update: ada.link.status.state == "up" and relay.route.cut())
    relay.route.cut()
    await stage.clock.advance(15)
    assert 4 < len(relay.routes) < 25


async def test_a_replaced_client_stops_and_says_why(stage, relay, ada):
    await stage.seated("resume", room=ada.table.code, token=ada.link.token)
    await stage.clock.advance(10)
    assert (ada.link.status.state, ada.link.status.reason, len(relay.routes)) == ("ended", "replaced", 1)
    with pytest.raises(Refused, match="another window"):
        await ada.until(lambda table: table.phase == "playing")


async def test_somebody_who_was_removed_while_away_is_told_on_coming_back(stage, relay):
    host = await stage.host()
    async with await join_room(f"{relay.url}/{host.room}", "Bo") as bo:
        relay.route.cut()
        await host.do("remove", seat=bo.table.me.seat)
        await until_it_is(stage, bo, "ended")
        assert bo.link.status.reason == "removed"


async def test_a_room_that_is_gone_ends_the_link(stage, ada):
    await stage.stop()
    stage.kept.clear()
    await stage.start()
    await until_it_is(stage, ada, "ended")
    assert ada.link.status.reason == "no_such_room"


async def test_a_refusal_that_time_may_cure_is_shown_and_waited_out(stage, ada):
    other = await stage.neighbour()
    await stage.start()
    await other.server.reopen_room(ada.table.code)
    await stage.clock.run(ada.until(lambda _: "another process" in ada.link.status.message))
    await other.stop()
    await until_it_is(stage, ada, "up")


async def test_what_was_queued_on_a_lost_link_is_not_sent_on_the_next(stage, relay, ada):
    relay.route.cut()
    while ada.link.status.state == "up":
        ada.send(c.Start())
        await asyncio.sleep(0)
    await until_it_is(stage, ada, "up")
    await ada.ask(c.Lock(locked=True))
    assert ada.table.phase == "lobby"
