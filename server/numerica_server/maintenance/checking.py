"""Checking a store: the database's own structure, that every room loads, and that the archive agrees with itself."""

import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from numerica_protocol.errors import NumericaError
from numerica_server.live.loading import load, replay
from numerica_server.maintenance import archive_checks
from numerica_server.maintenance.reading import postgres_reader, read_only
from numerica_server.store import FILE_NAME
from numerica_server.store.base import Damaged, Store, StoreError
from numerica_server.store.sqlite import SqliteStore

PAGE = 500


@dataclass
class Findings:
    tell: Callable[[str], None]
    """Gets a line for each fault, as it is found."""
    faults: int = 0
    checked: Counter[str] = field(default_factory=Counter)

    def add(self, subject: str, fault: object) -> None:
        self.faults += 1
        self.tell(f"{subject}: {str(fault).rstrip('.')}.")


async def check_sqlite(path: Path, findings: Findings) -> None:
    """It checks a copy of one moment, which the server's own code can open and migrate while the store is untouched."""
    with TemporaryDirectory(prefix="numerica-check-") as folder:
        copy = Path(folder, FILE_NAME)
        with read_only(path) as store, closing(sqlite3.connect(copy)) as pages:
            try:
                store.backup(pages)
            except sqlite3.OperationalError as error:
                raise StoreError(
                    f"Cannot copy the store into {copy.parents[1]} to check it: {error}. TMPDIR names another folder."
                ) from None
            _check_pages(pages, findings)
        try:
            opened = await SqliteStore.open(copy)
        except StoreError as error:
            findings.add("A server would not start", str(error).replace(str(copy), str(path)))
            return
        try:
            await _check_contents(opened, findings)
        finally:
            await opened.close()


async def check_postgres(url: str, findings: Findings) -> None:
    async with postgres_reader(url) as store:
        await _check_contents(store, findings)


def _check_pages(file: sqlite3.Connection, findings: Findings) -> None:
    try:
        for (lines,) in file.execute("PRAGMA integrity_check"):
            for line in lines.splitlines():
                if line != "ok" and not line.startswith("***"):
                    findings.add("The database file", line)
    except sqlite3.DatabaseError as error:
        findings.add("The database file", error)


async def _check_contents(store: Store, findings: Findings) -> None:
    checks: list[tuple[str, str, Callable[[str], Awaitable[None]]]] = [
        ("room", "SELECT code AS id FROM @rooms WHERE gone = 0", partial(_check_room, store)),
        ("result", "SELECT id FROM @results", partial(archive_checks.check_result, store)),
        ("challenge", "SELECT code AS id FROM @challenges", partial(archive_checks.check_challenge, store)),
        ("club", "SELECT code AS id FROM @clubs", partial(archive_checks.check_club, store)),
    ]
    for kind, listing, check in checks:
        async for name in _names(store, findings, f"The list of {kind}s", listing):
            findings.checked[kind] += 1
            # Twice, since PostgreSQL is checked as it runs, and a tally or a deletion can come between two statements.
            if await _fault_of(store, check, name) and (fault := await _fault_of(store, check, name)):
                findings.add(f"{kind.capitalize()} {name}", fault)
    for kind, fault, listing in archive_checks.STRAYS:
        async for name in _names(store, findings, f"The rows of {kind}s", listing):
            findings.add(f"{kind.capitalize()} {name}", fault)


async def _check_room(store: Store, code: str) -> None:
    try:
        # A server needs the entries before the checkpoint too, if it ever loses that.
        loaded, replayed = await load(store, code), await replay(store, code)
        if loaded.entries == replayed.entries and loaded.state != replayed.state:
            raise Damaged("its checkpoint does not agree with its journal")
    except Damaged:
        if await store.select("SELECT 1 FROM @rooms WHERE code = :code AND gone = 0", {"code": code}):
            raise


async def _fault_of(store: Store, check: Callable[[str], Awaitable[None]], name: str) -> str | None:
    try:
        await check(name)
    except NumericaError as error:
        if _is_outage(store, error):
            raise
        return str(error)
    except Exception as error:
        # Only the error's kind: its text could quote an undrawn order.
        return f"its data cannot be read ({type(error).__name__})"
    return None


async def _names(store: Store, findings: Findings, subject: str, listing: str) -> AsyncIterator[str]:
    page, after = f"SELECT id FROM ({listing}) AS listed WHERE id > :after ORDER BY id LIMIT {PAGE}", ""
    try:
        while names := await store.select(page, {"after": after}):
            for (after,) in names:
                yield after
    except StoreError as error:
        if _is_outage(store, error):
            raise
        findings.add(subject, error)


def _is_outage(store: Store, error: NumericaError) -> bool:
    """Only damage can make our own copy of a file unreadable."""
    return isinstance(error, StoreError) and store.dialect == "postgres"
