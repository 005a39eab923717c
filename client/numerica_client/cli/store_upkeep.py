"""`numerica store size`, `check` and `backup`: what they print, and how they end."""

import signal
import sys
from datetime import UTC, datetime
from pathlib import Path

from numerica_client.cli.exits import BY_SIGNAL, Exit, Failure
from numerica_client.cli.terminal import say, say_all
from numerica_protocol.text import counted, listed
from numerica_server import event_loop
from numerica_server.maintenance.backup import back_up
from numerica_server.maintenance.checking import Findings, check_postgres, check_sqlite
from numerica_server.maintenance.sizes import Part, postgres_sizes, sqlite_sizes
from numerica_server.store import is_postgres, sqlite_path

POSTGRES = "The PostgreSQL store"


def show_sizes(url: str | None) -> None:
    path = _file_of(url)
    sizes = sqlite_sizes(path) if path else event_loop.run(postgres_sizes(url or ""))
    say_all([f"{path or POSTGRES} takes {_bytes(sizes.total)}.", "", *map(_line, sizes.parts)])
    if sizes.largest:
        say_all(["", "The rooms' events, and what deletes them:"])
        say(f"{_line(sizes.unfinished)}  --keep-unfinished-days")
        say(f"{_line(sizes.finished)}  --keep-days")
        say_all(["", "The largest rooms:"])
    for room in sizes.largest:
        used = datetime.fromtimestamp(room.used, UTC).date()
        say(f"{_line(Part(room.code, None, room.size))}  last used {used}{', unfinished' * room.in_play}")


def check(url: str | None) -> None:
    path, findings = _file_of(url), Findings(say)
    _clean_up_on_sigterm()
    event_loop.run(check_sqlite(path, findings) if path else check_postgres(url or "", findings))
    checked = listed([counted(findings.checked[kind], kind) for kind in ("room", "result", "challenge", "club")])
    if findings.faults:
        raise Failure(f"{path or POSTGRES} is damaged: {counted(findings.faults, 'fault')}, in {checked}.")
    say(f"{path or POSTGRES} is sound: {checked}.")
    if path is None:
        say("PostgreSQL's own pages and indexes were not checked. pg_amcheck does that.")


def backup(url: str | None, target: Path) -> None:
    path = _file_of(url)
    if path is None:
        raise Failure(
            "A PostgreSQL store has its own tool for that: pg_dump --schema=numerica --format=custom --file=FILE URL",
            Exit.USAGE,
        )
    _clean_up_on_sigterm()
    say(f"Backed up {path} to {target}: {_bytes(back_up(path, target))}.")


def _file_of(url: str | None) -> Path | None:
    """None for PostgreSQL."""
    path = sqlite_path(url)
    if path is None and not is_postgres(url):
        # The URL is not quoted, since it may hold a password.
        raise Failure("--store takes sqlite:PATH, or a URL that begins postgresql://.", Exit.USAGE)
    return path


def _clean_up_on_sigterm() -> None:
    """Or a temporary copy of the whole store would be left behind."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(BY_SIGNAL + number))


def _line(part: Part) -> str:
    things = "" if part.things is None else f"{part.things:,}"
    return f"  {part.name:<27}{things:>11}{'' if part.size is None else _bytes(part.size):>11}"


def _bytes(size: int) -> str:
    for unit, in_one in (("GB", 10**9), ("MB", 10**6)):
        if size >= in_one:
            return f"{size / in_one:,.1f} {unit}"
    return f"{size / 1000:.0f} KB"
