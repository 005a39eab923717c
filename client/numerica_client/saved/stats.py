"""My own rounds: noted as they are tallied, in a small database in the data folder."""

import asyncio
import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, ValidationError

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import PERFECT, Game
from numerica_protocol.wire.parts import Model, Text
from numerica_protocol.wire.settings import Dealing

if TYPE_CHECKING:
    from numerica_client.connection.connection import Connection
    from numerica_client.table.table import Table

STATS_FILE = "stats.sqlite3"
STATS_VERSION = 1
_APPLICATION = int.from_bytes(b"NumS")
_BUSY_SECONDS = 5.0
_TABLE = """
CREATE TABLE rounds (
    key TEXT PRIMARY KEY, day TEXT NOT NULL, name TEXT NOT NULL, game TEXT NOT NULL, score INTEGER NOT NULL,
    dealing TEXT NOT NULL, assisted INTEGER NOT NULL, hints INTEGER NOT NULL, placed_for INTEGER NOT NULL
)"""


class StatsTrouble(NumericaError):
    pass


class MyRound(Model):
    key: str
    """The same whenever this seat hears of this round, so that it is counted once."""
    day: str
    name: Text
    game: Game
    score: Annotated[int, Field(ge=0, le=PERFECT)]
    dealing: Dealing
    assisted: bool
    hints: int
    placed_for: int


def keep_stats(connection: "Connection", folder: Path) -> "Keeper":
    """Note each round that this seat plays, beginning with a tally that came while it was away."""
    keeper = Keeper(connection.table, folder)
    keeper.look()
    connection.listen(keeper.look)
    return keeper


class Keeper:
    def __init__(self, table: "Table", folder: Path) -> None:
        self._table, self._folder = table, folder
        self._seen: object = None
        self._writes: list[asyncio.Future[None]] = []
        self._trouble: str | None = None

    def look(self, _: object = None) -> None:
        if self._table.tally is not self._seen:
            self._seen = self._table.tally
            if played := _my_round(self._table):
                # Off the event loop, which may be running the room for everybody.
                self._writes.append(asyncio.get_running_loop().run_in_executor(None, self._write, played))

    async def close(self) -> str | None:
        """Wait for the writes. Returns a sentence if one of them failed."""
        await asyncio.gather(*self._writes)
        return self._trouble

    def _write(self, played: MyRound) -> None:
        try:
            add_round(self._folder, played)
        except StatsTrouble as trouble:
            self._trouble = f"A round was not added to your stats. {trouble}"


def _my_round(table: "Table") -> MyRound | None:
    tally, row = table.tally, table.my_row
    if tally is None or row is None or row.tops is None:
        return None
    identity = table.code, tally.match, tally.round, row.seat, tally.commitment or "", ",".join(map(str, tally.order))
    return MyRound(
        key=hashlib.sha256(":".join(map(str, identity)).encode()).hexdigest(),
        day=datetime.now(UTC).date().isoformat(),
        name=row.name,
        game=tally.game,
        score=row.score,
        dealing=tally.dealing,
        assisted=tally.assisted,
        hints=row.hints,
        placed_for=row.placed_for,
    )


def add_round(folder: Path, played: MyRound) -> None:
    path, fields = folder / STATS_FILE, played.model_dump()
    with _explained(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(_connect(path)) as database:
            database.execute("BEGIN IMMEDIATE")
            if _is_empty(database, path):
                database.execute(_TABLE)
                database.execute(f"PRAGMA application_id = {_APPLICATION}")
                database.execute(f"PRAGMA user_version = {STATS_VERSION}")
            columns, values = ", ".join(fields), ", ".join(f":{name}" for name in fields)
            database.execute(f"INSERT OR IGNORE INTO rounds ({columns}) VALUES ({values})", fields)
            database.execute("COMMIT")


def read_rounds(folder: Path) -> list[MyRound]:
    path = folder / STATS_FILE
    with _explained(path):
        if not path.exists():
            return []
        with closing(_connect(path)) as database:
            database.execute("BEGIN")
            if _is_empty(database, path):
                return []
            database.row_factory = sqlite3.Row
            return [MyRound(**row) for row in database.execute("SELECT * FROM rounds")]


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)


def _is_empty(database: sqlite3.Connection, path: Path) -> bool:
    """Raises StatsTrouble unless the file is empty, or else sound, ours and of a version that we know."""
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return True
    if application == _APPLICATION and version > STATS_VERSION:
        raise StatsTrouble(f"{path} has version {version}, and this Numerica reads up to {STATS_VERSION}. Update it.")
    if application != _APPLICATION or database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _damaged(path)
    return False


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StatsTrouble(f"Cannot use {path}: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        raise StatsTrouble(f"Cannot use {path}: {error}.") from None
    except (sqlite3.DatabaseError, ValidationError):
        raise _damaged(path) from None


def _damaged(path: Path) -> StatsTrouble:
    return StatsTrouble(f"{path} is damaged, and was left as it is. Move it away to begin afresh.")
