"""Holding what the API serves against what the players were told, at the end of a run."""

from collections.abc import Sequence
from typing import Any

import aiohttp

from benchmarks.soak.challenges import Challenge
from benchmarks.soak.rooms import Room
from benchmarks.soak.run import Run
from numerica_protocol.files.record import Record
from numerica_protocol.wire import challenges as api


async def audit(run: Run, games: Sequence[Room | Challenge]) -> None:
    async with aiohttp.ClientSession(run.urls[0], raise_for_status=True) as session:
        for game in games:
            await (_audit_room(run, session, game) if isinstance(game, Room) else _audit_challenge(run, session, game))


async def _audit_room(run: Run, session: aiohttp.ClientSession, room: Room) -> None:
    """Each player's history lists each match once, and each archived record is the one that its room gave."""
    for key in room.keys:
        listed = (await _get(session, "me/results", key))["results"]
        if sorted(each["match"] for each in listed) != sorted(room.records):
            run.faults.append(f"room {room.code}: a history has {len(listed)} of {len(room.records)} matches")
    for each in listed:
        if await _record(session, each["id"], key) != room.records.get(each["match"]):
            run.faults.append(f"room {room.code}: the archive has another record of match {each['match']}")
        run.counts["archived"] += 1


async def _audit_challenge(run: Run, session: aiohttp.ClientSession, challenge: Challenge) -> None:
    """Its table has each entrant once, with the score and the rank that their moves earned."""
    for attempt in challenge.attempts:
        if (ledger := attempt.ledger) is None:
            continue  # It closed before they got in.
        table = api.Challenge.model_validate(await _get(session, f"challenges/{challenge.code}", attempt.key))
        rows = [row for row in table.scores if row.name == attempt.name]
        stacked = sum(row.total - challenge.begun_with * len(row.rounds) for row in rows)
        if len(rows) > 1 or table.entrants > len(challenge.attempts):
            ledger.fault("the challenge's table has a second attempt")
        elif stacked not in ledger.may_have_stacked():
            ledger.fault(f"the challenge's table has {stacked} counters stacked, and {ledger.stacked[-1]} were acked")
        elif rows and rows[0].rank != 1 + sum(other.total > rows[0].total for other in table.scores):
            ledger.fault("its rank in the challenge's table does not follow from the totals")
        if attempt.is_finished and table.mine and table.mine.result and rows and rows[0].finished:
            ledger.audit({1: await _record(session, table.mine.result, attempt.key)})
        elif attempt.is_finished:
            ledger.fault("it was finished, and the challenge's table does not say so")
        run.counts["attempts"] += 1
        run.counts["attempts cut short"] += any(not row.finished for row in rows)
    run.counts["challenges"] += 1


async def _record(session: aiohttp.ClientSession, result: str, key: str) -> Record:
    return Record.model_validate(await _get(session, f"results/{result}/record", key))


async def _get(session: aiohttp.ClientSession, path: str, key: str) -> Any:
    async with session.get(f"/api/{path}", headers={"Authorization": f"Bearer {key}"}) as answer:
        return await answer.json()
