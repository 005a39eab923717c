"""The tables of both databases, as the steps that lead from each version to the next."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from numerica_server.store.base import StoreError

Dialect = Literal["sqlite", "postgres"]


class Migration(NamedTuple):
    """The statements for each database. With None, that database skips the step and keeps its version."""

    sqlite: Sequence[str] | None = ()
    postgres: Sequence[str] | None = ()


MIGRATIONS = [
    Migration(
        sqlite=[
            """CREATE TABLE rooms (
                code TEXT PRIMARY KEY,
                holder TEXT,
                in_play INTEGER NOT NULL DEFAULT 0,
                used REAL NOT NULL
            ) WITHOUT ROWID""",
            "CREATE INDEX rooms_at_rest ON rooms (used) WHERE NOT in_play",
            """CREATE TABLE journal (
                code TEXT NOT NULL,
                number INTEGER NOT NULL,
                events TEXT NOT NULL,
                PRIMARY KEY (code, number)
            ) WITHOUT ROWID""",
        ],
        postgres=[
            """CREATE TABLE numerica.nodes (
                id bigint PRIMARY KEY,
                epoch bigint NOT NULL DEFAULT 0,
                expires timestamptz NOT NULL,
                host text,
                port integer,
                key bytea,
                certificate bytea,
                -- This makes the epoch a key: changing it waits for the commits under way, and renewing does not.
                UNIQUE (id, epoch)
            )""",
            """CREATE TABLE numerica.rooms (
                code text COLLATE "C" PRIMARY KEY,
                holder bigint REFERENCES numerica.nodes ON DELETE SET NULL,
                in_play boolean NOT NULL DEFAULT false,
                used timestamptz NOT NULL DEFAULT now()
            )""",
            "CREATE INDEX rooms_held ON numerica.rooms (holder) WHERE holder IS NOT NULL",
            "CREATE INDEX rooms_at_rest ON numerica.rooms (used) WHERE holder IS NULL AND NOT in_play",
            """CREATE TABLE numerica.journal (
                code text COLLATE "C",
                number integer,
                -- UTF-8, whatever the database's encoding is.
                events bytea NOT NULL,
                PRIMARY KEY (code, number)
            )""",
        ],
    ),
    Migration(
        sqlite=["CREATE TABLE recent (code TEXT NOT NULL, number INTEGER NOT NULL, events TEXT NOT NULL)"],
        postgres=None,
    ),
    Migration(),  # Only the events differ: an older server would misread a tally or a removal.
]
"""Add to the end, and never change a step that has been released.

Nodes of the release before keep running during a rolling upgrade, so a step must leave their statements working.
"""


def steps(dialect: Dialect) -> list[Sequence[str]]:
    """Item N takes that database from version N to N + 1, so their number is its current version."""
    return [statements for each in MIGRATIONS if (statements := getattr(each, dialect)) is not None]


def check_version(dialect: Dialect, version: int, name: str) -> None:
    if version > (newest := len(steps(dialect))):
        raise StoreError(
            f"{name} has format {version}, and this Numerica reads up to {newest}. "
            "It was left as it is: update Numerica."
        )
