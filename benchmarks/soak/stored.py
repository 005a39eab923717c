"""Reading the store as a kill has left it. Only the rooms that are asked about are read, however long the run."""

import json
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from benchmarks.soak.challenges import Challenge
from benchmarks.soak.rooms import NAMES, Room
from numerica_server.archive.stored import FINISHED, read_boards
from numerica_server.store.sql import Dialect

Rows = list[tuple[Any, ...]]
Select = Callable[[str], Awaitable[Rows]]
"""Runs a statement that is written as store/sql.py describes, and has no parameters."""


async def check_store(select: Select, dialect: Dialect, games: Sequence[Room | Challenge]) -> list[str]:
    challenges = [each for each in games if isinstance(each, Challenge)]
    players = {each.code: len(NAMES) for each in games if isinstance(each, Room)}
    players |= {attempt.ledger.room: 1 for each in challenges for attempt in each.attempts if attempt.ledger}
    since = min((each.opened for each in games), default=0)
    return [*await check_results(select, dialect, players, since), *await check_attempts(select, challenges)]


async def check_results(select: Select, dialect: Dialect, players: Mapping[str, int], since: float) -> list[str]:
    """Each tally of those rooms has its round in the archive, with a board for each of that many players."""
    journals = ("journal", "recent") if dialect == "sqlite" else ("journal",)
    tallied = f"""code IN {_listed(players)} AND events LIKE '%"event":"tallied"%'"""
    tallies = [f"SELECT code, NULL, 0, 0, 0 FROM @{each} WHERE {tallied}" for each in journals]
    parts = [f"(SELECT count(*) FROM @result_{each} WHERE result = id)" for each in ("rounds", "rows", "boards")]
    results = f"SELECT NULL, data, {', '.join(parts)} FROM @results WHERE ended >= {since}"
    # One statement, so that it sees one moment.
    return list(_differences(await select(" UNION ALL ".join([results, *tallies])), players))


def _differences(stored: Rows, players: Mapping[str, int]) -> Iterator[str]:
    tallies, archived = Counter[str](), Counter[str]()
    for code, heading, rounds, rows, boards in stored:
        if code:
            tallies[code] += 1
        elif (room := json.loads(heading)["room"]) in players:
            archived[room] += rounds
            if (rows, boards) != (players[room], players[room] * rounds):
                yield f"room {room}: a result has {rounds} rounds, {rows} rows and {boards} boards"
    for room in sorted(tallies | archived):
        if tallies[room] != archived[room]:
            yield f"room {room}: the store has {tallies[room]} tallies and {archived[room]} archived rounds"


async def check_attempts(select: Select, challenges: Sequence[Challenge]) -> list[str]:
    """Each entrant has one attempt, whose score is that of the acked moves and perhaps of some that were sent since."""
    # Other nodes of a cluster play on while the store is read, so what was known before is noted first.
    known = [
        (challenge, attempt, attempt.ledger, len(attempt.ledger.stacked) - 1, attempt.is_finished)
        for challenge in challenges
        for attempt in challenge.attempts
        if attempt.ledger
    ]
    stored: defaultdict[tuple[str, str], Rows] = defaultdict(list)
    for code, name, *row in await select(
        f"""SELECT challenge, name, room, stage, total, boards FROM @attempts AS attempts
        LEFT JOIN @attempt_scores AS scores USING (challenge, entry)
        WHERE challenge IN {_listed(each.code for each in challenges)}"""
    ):
        stored[code, json.loads(name)].append(tuple(row))
    faults = []
    for challenge, attempt, ledger, since, was_finished in known:
        rows, whose = stored[challenge.code, attempt.name], f"challenge {challenge.code}: {attempt.name}"
        if [room for room, *_ in rows] != [ledger.room]:
            faults.append(f"{whose} has {len(rows)} attempts, and should have only the one in room {ledger.room}")
            continue
        [(_, stage, total, boards)] = rows
        stacked = (total or 0) - challenge.begun_with * len(read_boards(boards or "[]"))
        if stacked not in (possible := ledger.may_have_stacked(since)):
            faults.append(f"{whose} has stacked {stacked} by the store, and {sorted(possible)} by their moves")
        if was_finished and stage != FINISHED:
            faults.append(f"{whose} heard the last tally, and by the store has not finished")
    return faults


def _listed(codes: Iterable[str]) -> str:
    return "('{}')".format("', '".join(codes))
