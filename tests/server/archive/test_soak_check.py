"""Each of the soak's checks must be able to fail."""

import asyncio
import re

import pytest

from benchmarks.soak.archive import audit
from benchmarks.soak.challenges import Challenge
from benchmarks.soak.ledger import UNDO, Ledger
from benchmarks.soak.rooms import Room
from benchmarks.soak.run import Run
from benchmarks.soak.stored import check_store
from numerica_protocol.board import Move
from numerica_protocol.wire import messages as m


async def played(site, kind):
    """The game, and a function that changes the store and gives the faults that are found there and over the API."""
    run, store = Run([f"http://127.0.0.1:{site.port}"], is_ending=True), site.server.archive.store
    game = await kind.open(run, 0, asyncio.Event())
    await game.play()

    async def faults_after(change, over_api=True):
        await store.change(change, {})
        select = lambda statement: store.select(statement.replace("%", "%%"), {})  # noqa: E731
        run.faults += await check_store(select, store.dialect, [game])
        if over_api:
            await audit(run, [game])
        found, run.faults = run.faults, []
        return "\n".join(found)

    assert await faults_after("DELETE FROM @pars") == ""
    return game, faults_after


async def test_a_tally_without_its_whole_result_is_found(site):
    _, faults_after = await played(site, Room)
    found = await faults_after("DELETE FROM @result_boards WHERE seat = 1")
    assert "a result has 1 rounds, 3 rows and 2 boards" in found
    assert "the archive has another record of match 1" in found
    found = await faults_after("DELETE FROM @results")
    assert "the store has 1 tallies and 0 archived rounds" in found
    assert "a history has 0 of 1 matches" in found


@pytest.mark.slow
async def test_a_wrong_score_and_a_second_attempt_are_found(site):
    challenge, faults_after = await played(site, Challenge)
    found = await faults_after("UPDATE @attempt_scores SET total = total - 1 WHERE entry = 1")
    assert re.search(r"has stacked \d+ by the store", found)
    assert re.search(r"the challenge's table has \d+ counters stacked", found)
    found = await faults_after("UPDATE @attempt_scores SET stage = 1 WHERE entry = 2")
    assert "by the store has not finished" in found

    await faults_after("DELETE FROM @attempt_scores", over_api=False)
    assert "has 0 attempts" in await faults_after("DELETE FROM @attempts", over_api=False)
    async with await challenge.attempts[0]._join():
        assert "its player got a second attempt" in await faults_after("DELETE FROM @pars", over_api=False)


@pytest.mark.slow
async def test_a_record_with_a_move_lost_or_doubled_is_found(site):
    room, faults_after = await played(site, Room)
    first, second, _ = room.records[1].rounds[0].boards
    first.moves[3] = ""
    second.moves[3] += f" {second.moves[3]}"
    for player in room.players:
        player.ledger.audit(room.records)
    assert (await faults_after("DELETE FROM @pars", over_api=False)).count("recorded moves are not the") == 2


def test_a_stored_score_may_be_ahead_of_the_acks_but_never_behind():
    ledger = Ledger("ROOM", 1, Run([]))
    for number, move in enumerate([Move("hand", "s1"), Move("c1", "s1"), UNDO, Move("c1", "s2"), Move("c1", "s2")], 1):
        ledger.sent(number, move)
    assert ledger.may_have_stacked() == {0, 1, 2, 3}
    ledger.hear(m.Ack(id=1))
    assert ledger.may_have_stacked() == {1, 2, 3}
    assert ledger.may_have_stacked(since=0) == {0, 1, 2, 3}
