"""The tables of both databases, as the steps that lead from each version to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from numerica_server.store.base import StoreError
from numerica_server.store.sql import Dialect, in_dialect


class Migration(NamedTuple):
    """The statements for each database. With None, that database skips the step and keeps its version."""

    sqlite: Sequence[str] | None = ()
    postgres: Sequence[str] | None = ()


# Text that people typed is kept as ASCII JSON, since a PostgreSQL database may have any encoding.
_ARCHIVE = [
    """CREATE TABLE @devices (
        key_hash {key} PRIMARY KEY, id {key} NOT NULL, player {key} NOT NULL, name TEXT NOT NULL, label TEXT NOT NULL,
        added DOUBLE PRECISION NOT NULL){clustered}""",
    "CREATE INDEX devices_of_player ON @devices (player)",
    "CREATE INDEX devices_by_id ON @devices (id)",
    "CREATE TABLE @retired_players (id {key} PRIMARY KEY, successor {key}){clustered}",
    "CREATE INDEX retired_by_successor ON @retired_players (successor) WHERE successor IS NOT NULL",
    """CREATE TABLE @link_codes (
        player {key} PRIMARY KEY, code_hash {key} NOT NULL UNIQUE, expires DOUBLE PRECISION NOT NULL)""",
    """CREATE TABLE @open_seats (
        room {key}, seat INTEGER, player {key}, name TEXT, changed DOUBLE PRECISION NOT NULL, data TEXT,
        PRIMARY KEY (room, seat)){clustered}""",
    "CREATE INDEX open_seats_of_player ON @open_seats (player, changed) WHERE player IS NOT NULL",
    "CREATE TABLE @results (id {key} PRIMARY KEY, ended DOUBLE PRECISION NOT NULL, data TEXT NOT NULL, teams TEXT)",
    "CREATE INDEX results_by_time ON @results (ended, id)",
    """CREATE TABLE @result_rounds (
        result {key}, round INTEGER, deal {key} NOT NULL, data TEXT NOT NULL, PRIMARY KEY (result, round))""",
    """CREATE TABLE @result_rows (
        result {key}, seat INTEGER, player {key}, name TEXT, ended DOUBLE PRECISION NOT NULL, place INTEGER,
        data TEXT NOT NULL, PRIMARY KEY (result, seat)){clustered}""",
    "CREATE INDEX result_rows_of_player ON @result_rows (player, ended, result) WHERE player IS NOT NULL",
    """CREATE TABLE @result_boards (
        result {key}, seat INTEGER, round INTEGER, data TEXT NOT NULL, PRIMARY KEY (result, seat, round)){clustered}""",
    "CREATE TABLE @pars (deal {key} PRIMARY KEY, score INTEGER NOT NULL){clustered}",
    "CREATE TABLE @unarchived_rooms (code {key} PRIMARY KEY){clustered}",
    "INSERT INTO @unarchived_rooms SELECT code FROM @rooms",
]

_CHALLENGES_AND_CLUBS = [
    # `origin` is what may have only one challenge: a game's day, or a round that was played.
    """CREATE TABLE @challenges (
        code {key} PRIMARY KEY, maker {key}, club {key}, origin {key} UNIQUE, made DOUBLE PRECISION NOT NULL,
        closes DOUBLE PRECISION NOT NULL, settled INTEGER NOT NULL DEFAULT 0, data TEXT NOT NULL)""",
    "CREATE INDEX challenges_of_maker ON @challenges (maker, closes) WHERE maker IS NOT NULL",
    "CREATE INDEX challenges_of_club ON @challenges (club, made, closes, code) WHERE club IS NOT NULL",
    "CREATE INDEX challenges_by_closing ON @challenges (settled, closes)",
    # `who` has only one attempt: a member in a club's challenge, and otherwise a player.
    """CREATE TABLE @attempts (
        challenge {key}, entry INTEGER, who {key} NOT NULL, player {key}, name TEXT, room {key} NOT NULL UNIQUE,
        opened DOUBLE PRECISION NOT NULL, PRIMARY KEY (challenge, entry), UNIQUE (who, challenge)){clustered}""",
    "CREATE INDEX attempts_of_player ON @attempts (player, opened) WHERE player IS NOT NULL",
    """CREATE TABLE @attempt_scores (
        challenge {key}, entry INTEGER, stage INTEGER NOT NULL, ranked INTEGER NOT NULL, total INTEGER NOT NULL,
        changed DOUBLE PRECISION NOT NULL, result {key}, boards TEXT NOT NULL, PRIMARY KEY (challenge, entry))""",
    "CREATE INDEX attempt_scores_in_order ON @attempt_scores (challenge, ranked, total DESC, entry, stage)",
    """CREATE TABLE @clubs (
        code {key} PRIMARY KEY, name TEXT NOT NULL, closed INTEGER NOT NULL, members_host INTEGER NOT NULL,
        enrols INTEGER NOT NULL, owner_card {key} UNIQUE, owner_card_expires DOUBLE PRECISION){clustered}""",
    "CREATE TABLE @club_owners (player {key}, club {key}, PRIMARY KEY (player, club)){clustered}",
    "CREATE INDEX owners_of_club ON @club_owners (club)",
    # `look` keeps names apart, and is null for a former member. `edits` tells a server that its copy is out of date.
    """CREATE TABLE @members (
        club {key}, id {key}, name TEXT, look {key}, card {key} UNIQUE, listed INTEGER NOT NULL, merged_into {key},
        edits INTEGER NOT NULL DEFAULT 1, PRIMARY KEY (club, id), UNIQUE (club, look)){clustered}""",
    """CREATE TABLE @member_players (
        player {key}, club {key}, member {key} NOT NULL, PRIMARY KEY (player, club)){clustered}""",
    "CREATE INDEX players_of_member ON @member_players (club, member)",
    """CREATE TABLE @seasons (
        club {key}, number INTEGER, name TEXT NOT NULL, began DOUBLE PRECISION NOT NULL, minimum INTEGER NOT NULL,
        PRIMARY KEY (club, number)){clustered}""",
    """CREATE TABLE @club_matches (
        club {key}, result {key}, began DOUBLE PRECISION NOT NULL, changed DOUBLE PRECISION NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (club, result))""",
    "CREATE INDEX club_matches_by_time ON @club_matches (club, began, result, changed)",
    """CREATE TABLE @club_rooms (
        club {key}, room {key}, changed DOUBLE PRECISION NOT NULL, data TEXT, PRIMARY KEY (club, room)){clustered}""",
]

# An `own` room is one that `host`, `solo` or the like has run. store/purging.py explains `gone`.
_EXPIRY = [
    "ALTER TABLE @rooms ADD COLUMN own BOOLEAN NOT NULL DEFAULT false",
    "ALTER TABLE @rooms ADD COLUMN gone INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX rooms_unfinished ON @rooms (used) WHERE gone = 0 AND in_play AND NOT own",
    "CREATE INDEX rooms_gone ON @rooms (gone, used) WHERE gone > 0",
]


_CHECKPOINTS = [
    """CREATE TABLE @checkpoints (
        code {key} PRIMARY KEY{of_room}, version INTEGER NOT NULL, entry INTEGER NOT NULL, events INTEGER NOT NULL,
        match INTEGER NOT NULL, rounds INTEGER NOT NULL, state {bytes} NOT NULL, sheets {bytes} NOT NULL)""",
    """CREATE TABLE @checkpoint_rounds (
        code {key}{of_room}, match INTEGER, round INTEGER, sheets {bytes} NOT NULL,
        PRIMARY KEY (code, match, round))""",
]
_DELETE_CHECKPOINTS = """CREATE TRIGGER room_deleted AFTER DELETE ON rooms BEGIN
    DELETE FROM checkpoints WHERE code = old.code; DELETE FROM checkpoint_rounds WHERE code = old.code; END"""

_WORDS: dict[Dialect, dict[str, str]] = {
    "sqlite": {"key": "TEXT", "clustered": " WITHOUT ROWID", "bytes": "BLOB", "of_room": ""},
    "postgres": {
        "key": 'TEXT COLLATE "C"',
        "clustered": "",
        "bytes": "bytea",
        "of_room": " REFERENCES @rooms ON DELETE CASCADE",
    },
}


def _for_both(statements: list[str], *for_sqlite: str) -> Migration:
    sqlite, postgres = ([in_dialect(to, each.format_map(_WORDS[to])) for each in statements] for to in _WORDS)
    return Migration([*sqlite, *for_sqlite], postgres)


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
    _for_both(_ARCHIVE),
    _for_both(_CHALLENGES_AND_CLUBS),
    _for_both(_CHECKPOINTS, _DELETE_CHECKPOINTS),
    _for_both(_EXPIRY),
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
