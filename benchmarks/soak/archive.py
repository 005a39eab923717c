"""Holding the archive against the tallies: in the store after each kill, and over the API at the end."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import aiohttp

from benchmarks.soak.rooms import NAMES, Room
from numerica_protocol.files.record import Record
from numerica_server.store.sql import Dialect, in_dialect

Stored = Iterable[tuple[Any, ...]]


def tallies_and_results(dialect: Dialect) -> str:
    """One statement, so that it sees one moment."""
    journals = ("journal", "recent") if dialect == "sqlite" else ("journal",)
    tallies = [f"""SELECT code, NULL, 0, 0 FROM @{each} WHERE events LIKE '%"tallied"%'""" for each in journals]
    results = """SELECT NULL, data, (SELECT count(*) FROM @result_rows WHERE result = id),
        (SELECT count(*) FROM @result_boards WHERE result = id) FROM @results"""
    return in_dialect(dialect, " UNION ALL ".join([results, *tallies]))


def differences(stored: Stored) -> Iterator[str]:
    """In the rows of that statement. Every match has one round, so a room has as many results as tallies."""
    tallies, results = Counter[str](), Counter[str]()
    for code, heading, rows, boards in stored:
        if code:
            tallies[code] += 1
        else:
            results[room := json.loads(heading)["room"]] += 1
            if not rows == boards == len(NAMES):
                yield f"room {room}: a result has {rows} rows and {boards} boards"
    for room in sorted(tallies | results):
        if tallies[room] != results[room]:
            yield f"room {room}: the store has {tallies[room]} tallies and {results[room]} results"


async def audit(url: str, rooms: Sequence[Room], counts: Counter[str], faults: list[str]) -> None:
    """Each player's history lists each match once, and each archived record is the one that its room gave."""
    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        for room in rooms:
            for key in room.keys:
                listed = await _history(session, key)
                if sorted(each["match"] for each in listed) != sorted(room.records):
                    faults.append(f"room {room.code}: a history has {len(listed)} of {len(room.records)} matches")
            for each in listed:
                async with session.get(f"/api/results/{each['id']}/record") as answer:
                    if Record.model_validate_json(await answer.read()) != room.records.get(each["match"]):
                        faults.append(f"room {room.code}: the archive has another record of match {each['match']}")
                counts["archived"] += 1


async def _history(session: aiohttp.ClientSession, key: str) -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = []
    query: dict[str, str] = {}
    while True:
        async with session.get("/api/me/results", params=query, headers={"Authorization": f"Bearer {key}"}) as answer:
            page = await answer.json()
        listed += page["results"]
        if page["next"] is None:
            return listed
        query = {"after": page["next"]}
