"""SQL that is written once for both databases. A table is written @name, and a parameter :name."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

Dialect = Literal["sqlite", "postgres"]
Values = Mapping[str, object]

TEXT, INTEGER, TIME = "text", "integer", "double precision"


class Table(NamedTuple):
    """One that is written many rows at a time."""

    name: str
    columns: tuple[tuple[str, str], ...]
    key_length: int
    parent: str | None = None
    """A table that must have a row whose `code` is this one's first value, or else this one is not written."""


Key = tuple[object, ...]
Rows = dict[Table, dict[Key, Sequence[object]]]
"""By table and by key, so that a later version of a row replaces an earlier one."""


def table(name: str, key_length: int, parent: str | None = None, /, **columns: str) -> Table:
    return Table(name, tuple(columns.items()), key_length, parent)


DEVICES = table("devices", 1, key_hash=TEXT, id=TEXT, player=TEXT, name=TEXT, label=TEXT, added=TIME)
OPEN_SEATS = table("open_seats", 2, room=TEXT, seat=INTEGER, player=TEXT, name=TEXT, changed=TIME, data=TEXT)
RESULTS = table("results", 1, id=TEXT, ended=TIME, data=TEXT, teams=TEXT)
ROUNDS = table("result_rounds", 2, result=TEXT, round=INTEGER, deal=TEXT, data=TEXT)
ROWS = table("result_rows", 2, result=TEXT, seat=INTEGER, player=TEXT, name=TEXT, ended=TIME, place=INTEGER, data=TEXT)
BOARDS = table("result_boards", 3, result=TEXT, seat=INTEGER, round=INTEGER, data=TEXT)
ATTEMPT_SCORES = table(
    "attempt_scores", 2, "challenges", challenge=TEXT, entry=INTEGER, stage=INTEGER, ranked=INTEGER, total=INTEGER,
    changed=TIME, result=TEXT, boards=TEXT,
)  # fmt: skip
CLUB_MATCHES = table("club_matches", 2, club=TEXT, result=TEXT, began=TIME, changed=TIME, data=TEXT)
"""It is written even for a club that has been deleted, so that the upkeep finds that result and deletes it too."""
CLUB_ROOMS = table("club_rooms", 2, "clubs", club=TEXT, room=TEXT, changed=TIME, data=TEXT)
MEMBERS = table("members", 2, "clubs", club=TEXT, id=TEXT, name=TEXT, look=TEXT, card=TEXT, listed=INTEGER)
WITH_EVENTS = (OPEN_SEATS, RESULTS, ROUNDS, ROWS, BOARDS, ATTEMPT_SCORES, CLUB_MATCHES, CLUB_ROOMS)
"""The tables that are written in the same commit as a room's events."""


def add_row(rows: Rows, to: Table, *values: object) -> None:
    rows.setdefault(to, {})[values[: to.key_length]] = values


def rows_json(rows: Iterable[tuple[str, Sequence[object]]]) -> str:
    """The parameter of `upsert`: each row's values, and then the code of its room."""
    return json.dumps([(*values, code) for code, values in rows], separators=(",", ":"))


@lru_cache(maxsize=256)
def in_dialect(dialect: Dialect, statement: str) -> str:
    if dialect == "sqlite":
        return statement.replace("@", "")
    return re.sub(r"(?<!:):(\w+)", r"%(\1)s", statement.replace("@", "numerica."))


def among(name: str, values: Iterable[object]) -> tuple[str, dict[str, object]]:
    """A list for IN, and its parameters."""
    named = {f"{name}{number}": value for number, value in enumerate(values)}
    return f"({', '.join(f':{each}' for each in named) or 'NULL'})", named


def many_rows(rows: int, columns: int) -> str:
    """A table of parameters, for SQLite. A row that begins with NULL is padding."""
    return f"(VALUES {','.join(['(' + ','.join('?' * columns) + ')'] * rows)}) WHERE column1 NOT NULL"


@cache
def upsert(dialect: Dialect, to: Table, *, replace: bool = True, where: str = "true", rows: int = 0) -> str:
    """Writes the rows in the parameter that has the table's name. `where` can test `new.code`.

    With `rows`, SQLite takes the values of that many as parameters of their own, which is three times as quick.
    """
    columns = [*to.columns, ("code", TEXT)]
    if rows:
        read = [f"column{at} AS {name}" for at, (name, _) in enumerate(to.columns, 1)]
        source = f"SELECT {', '.join(read)} FROM {many_rows(rows, len(to.columns))}"
    elif dialect == "sqlite":
        read = [f"json_extract(value, '$[{at}]') AS {name}" for at, (name, _) in enumerate(columns)]
        source = f"SELECT {', '.join(read)} FROM json_each(:{to.name})"
    else:
        read = [f"CAST(value ->> {at} AS {kind}) AS {name}" for at, (name, kind) in enumerate(columns)]
        source = f"SELECT {', '.join(read)} FROM json_array_elements(CAST(:{to.name} AS json))"
    names = [name for name, _ in to.columns]
    values, join = {name: f"new.{name}" for name in names}, ""
    if to in (OPEN_SEATS, ROWS):
        # A room knows a player by the id that they came with, though they may since have been linked or forgotten.
        join = "LEFT JOIN @retired_players AS gone ON gone.id = new.player"
        values["player"] = "CASE WHEN gone.id IS NULL THEN new.player ELSE gone.successor END"
        values["name"] = "CASE WHEN gone.id IS NULL OR gone.successor IS NOT NULL THEN new.name END"
    updates = ", ".join(f"{name} = excluded.{name}" for name in names[to.key_length :])
    if to.parent:  # A room may still be running when its challenge or club has been deleted.
        where += f" AND EXISTS (SELECT 1 FROM @{to.parent} AS parent WHERE parent.code = new.{names[0]})"
    on_conflict = f"({', '.join(names[: to.key_length])}) DO UPDATE SET {updates}" if replace else "DO NOTHING"
    return (
        f"INSERT INTO @{to.name} ({', '.join(names)}) SELECT {', '.join(values.values())} FROM ({source}) AS new {join}"
        f" WHERE {where} ON CONFLICT {on_conflict}"
    )
