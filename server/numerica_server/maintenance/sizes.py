"""What takes a store's space."""

import sqlite3
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from numerica_server.maintenance.reading import postgres_reader, read_only

LARGEST = 5
ROOMS = "Rooms"
PARTS = {
    ROOMS: ("rooms", "journal", "recent", "checkpoints", "checkpoint_rounds", "open_seats", "unarchived_rooms"),
    "Results": ("results", "result_rounds", "result_rows", "result_boards", "pars"),
    "Challenges": ("challenges", "attempts", "attempt_scores"),
    "Clubs": ("clubs", "club_owners", "members", "member_players", "seasons", "club_matches", "club_rooms"),
    "Players' devices": ("devices", "retired_players", "link_codes"),
}
"""The tables of each part. The first has a row for each of the things that it keeps."""


class Part(NamedTuple):
    name: str
    things: int | None
    size: int | None
    """In bytes, with its indexes. None where this build of SQLite cannot say."""


class RoomSize(NamedTuple):
    code: str
    in_play: bool
    used: float
    size: int
    """Of its events alone."""


class Sizes(NamedTuple):
    total: int
    parts: list[Part]
    unfinished: Part
    finished: Part
    largest: list[RoomSize]


def sqlite_sizes(path: Path) -> Sizes:
    with read_only(path) as file:
        file.execute("BEGIN")  # So that the figures are of one moment.
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        things = {part: file.execute(f"SELECT count(*) FROM {first}").fetchone()[0] for part, first in _firsts(tables)}
        by_table = None
        with suppress(sqlite3.OperationalError):  # `dbstat` is an option of SQLite's build.
            pages = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY tbl_name"
            by_table = dict(file.execute(pages))
        journals = [
            f"SELECT code, sum(length(CAST(events AS BLOB))) AS size FROM {table} GROUP BY code"
            for table in tables & {"journal", "recent"}
        ]
        rooms = file.execute(_rooms(" UNION ALL ".join(journals), "used", "rooms")).fetchall()
        [(free,)] = file.execute("SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size")
    wal = 0
    with suppress(OSError):
        wal = Path(f"{path.resolve()}-wal").stat().st_size
    rest = [Part("Free, and used again first", None, free), Part("The latest commits (-wal)", None, wal)]
    return _sizes(path.stat().st_size + wal, things, by_table, rooms, rest)


async def postgres_sizes(url: str) -> Sizes:
    async with postgres_reader(url) as store:
        tables = "SELECT CAST(relname AS text), pg_total_relation_size(oid) FROM pg_class WHERE relkind = 'r'"
        by_table = dict(await store.select(f"{tables} AND relnamespace = CAST('numerica' AS regnamespace)", {}))
        things = {
            part: (await store.select(f"SELECT count(*) FROM @{first}", {}))[0][0]
            for part, first in _firsts(set(by_table))
        }
        journal = "SELECT code, sum(octet_length(events)) AS size FROM @journal GROUP BY code"
        rooms = await store.select(_rooms(journal, "extract(epoch FROM used)", "@rooms"), {})
    return _sizes(sum(by_table.values()), things, by_table, rooms, [])


def _firsts(tables: set[str]) -> list[tuple[str, str]]:
    """An older store lacks some."""
    return [(part, names[0]) for part, names in PARTS.items() if names[0] in tables]


def _rooms(journals: str, used: str, rooms: str) -> str:
    return f"""SELECT code, in_play, {used}, sum(size) FROM ({journals}) AS journals JOIN {rooms} USING (code)
        GROUP BY code, in_play, used ORDER BY sum(size) DESC, code"""


def _sizes(
    total: int, things: dict[str, int], by_table: dict[str, int] | None, rows: list[tuple[Any, ...]], rest: list[Part]
) -> Sizes:
    rooms = [RoomSize(code, bool(in_play), float(used), int(size)) for code, in_play, used, size in rows]
    counts, sizes = Counter(room.in_play for room in rooms), Counter[bool]()
    for room in rooms:
        sizes[room.in_play] += room.size
    parts = [
        Part(name, count, None if by_table is None else sum(by_table.get(table, 0) for table in PARTS[name]))
        for name, count in (things | {ROOMS: len(rooms)}).items()  # The note that a room has expired is no room.
    ]
    unfinished = Part("With an unfinished match", counts[True], sizes[True])
    return Sizes(total, [*parts, *rest], unfinished, Part("With none", counts[False], sizes[False]), rooms[:LARGEST])
