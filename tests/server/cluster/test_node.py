"""Nodes in this process, whose database fails them."""

import asyncio

import pytest

from numerica_client.connection.connection import create_room, resume_seat
from numerica_client.connection.files import Progress
from numerica_client.connection.link import LinkState
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from tests.server.cluster.tables import PATIENCE, SHORT_LEASE, Game, eventually, health, health_becomes
from tests.support.lines import play_a_round


def told(player, words):
    return any(words in getattr(each, "text", getattr(each, "message", "")) for each in player.heard)


@pytest.mark.parametrize("crash", [False, True])
async def test_play_waits_for_a_database_that_restarts(start_node, stack, postgres, monkeypatch, crash):
    monkeypatch.setattr("numerica_server.server.TIDY_SECONDS", 0.2)
    owner, other = await start_node(), await start_node()
    game = await Game.begin(stack, owner.url, other.url)
    await game.play(5)
    await asyncio.to_thread(postgres.stop, crash)
    await game.place()
    for player in game.players:
        await player.until(lambda _, player=player: told(player, "cannot save just now"))
    for node in (owner, other):
        await health_becomes(node.url, 503)
    assert all(player.table.pending.unacked for player in game.players)
    await asyncio.to_thread(postgres.start)
    for player in game.players:
        await player.acked()
    await game.finish()
    for node in (owner, other):
        await health_becomes(node.url, 200)
    assert not any(player.of(LinkState) for player in game.players)


async def test_play_goes_on_after_a_database_has_hung_for_longer_than_the_lease(start_node, stack, cable):
    owner, other = [await start_node(store=cable.url, lease_seconds=SHORT_LEASE) for _ in range(2)]
    game = await Game.begin(stack, owner.url, other.url)
    await game.play(3)
    for player in game.players:
        await player.until(lambda table: table.board.hand)
        player.heard.clear()
    cable.plugged.clear()
    await game.place()
    for player in game.players:
        await player.until(lambda _, player=player: told(player, "lost touch with its database"))
    await eventually(lambda: not (owner.node.store.lease.term or other.node.store.lease.term))
    assert [await health(node.url) for node in (owner, other)] == [503, 503]
    assert not owner.rooms.running
    assert all(player.table.pending.unacked for player in game.players)
    cable.plugged.set()
    await game.finish()
    await health_becomes(other.url, 200)


@pytest.mark.parametrize("fate", ["lands", "lands late", "never lands"])
async def test_a_move_whose_commit_went_unanswered_is_made_once(start_node, stack, cable, postgres, fate):
    owner, other = await start_node(store=cable.url), await start_node()
    game = await Game.begin(stack, owner.url, other.url)
    await game.play(3)
    bo = game.players[1]
    await bo.until(lambda table: table.board.hand)
    broken = (cable.lose_answer if fate == "lands" else cable.waylay)(b'"moved"')
    await bo.place()
    deliver = await asyncio.wait_for(broken, PATIENCE)
    if fate == "lands late":
        await eventually(lambda: postgres.sql("SELECT 1 FROM numerica.nodes WHERE epoch > 0"))
        await deliver()
    await game.finish()
    assert told(bo, "cannot save just now")
    assert bool(bo.of(m.Welcome)) == (fate == "lands")


@pytest.mark.parametrize("asking", ["a move again", "a welcome", "an export"])
async def test_a_node_that_wakes_past_its_lease_shows_nothing_before_its_timers_run(start_node, stack, asking):
    owner = await start_node()
    game = await Game.begin(stack, owner.url)
    await game.play(1)
    (ada,) = game.players
    await ada.until(lambda table: table.board.hand)
    room, sent = owner.rooms.running[game.code], []
    guest = room.guests[1]
    guest.socket = Overheard(guest.socket, sent)
    owner.node.store.lease.term.until = 0
    if asking == "a welcome":
        await owner.admission.admit(guest, c.Resume(room=game.code, token=guest.token))
    else:
        again = c.Move(id=1, call=1, source="hand", target="c1")
        owner.admission.receive(
            guest, c.write_command(again if asking == "a move again" else c.Export(format="csv")).encode()
        )
    await eventually(lambda: sent)
    assert {(type(each), each.retry) for frame in sent for each in m.read_frame(frame)} == {(m.Bye, True)}


async def test_a_node_that_stops_hands_its_rooms_over_without_waiting_for_the_lease(start_node, stack, postgres):
    owner, other = await start_node(), await start_node()
    game = await Game.begin(stack, owner.url, other.url, other.url)
    await game.play(2)
    await owner.stop()
    for player in game.players[1:]:
        await player.until(lambda _, player=player: player.of(m.Welcome))
    assert list(other.rooms.running) == [game.code]
    assert postgres.sql("SELECT count(*) FROM numerica.nodes") == [(1,)]


class Overheard:
    def __init__(self, socket, sent):
        self.address, self.close, self.send = socket.address, socket.close, sent.append


async def test_a_file_is_saved_through_a_node_that_does_not_run_its_room(start_node):
    owner, other = await start_node(), await start_node()
    async with await create_room(owner.url, "Ada", beat=0) as ada:
        await play_a_round(ada)
        record = await ada.fetch_record()
    async with await resume_seat(f"{other.url}/{ada.table.code}", ada.token) as relayed:
        fetched = await relayed.export("record", progress=(progress := Progress()))
    assert (fetched.data.decode(), progress.done, other.rooms.running) == (record, len(fetched.data), {})
