"""Saving a match's record or tally in the current folder."""

import asyncio
import locale
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from numerica_client.connection.connection import Connection
from numerica_client.connection.files import Progress
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire.parts import FileFormat, Separator

FIRST_REPORT_SECONDS = 0.5
"""Most files have come by then, and need no word."""


async def save_export(
    connection: Connection,
    kind: FileFormat,
    *,
    for_script: bool = False,
    report: Callable[[str], None] = lambda line: None,
    every: float = FIRST_REPORT_SECONDS,
) -> Path:
    """Returns the file's full path. Raises a NumericaError if the room refuses or the file cannot be written.

    A script's CSV always has commas. A person's has what their spreadsheet expects.
    `report` is told how far it has got, once in `every` so many seconds.
    """
    progress = Progress()

    async def keep_reporting() -> None:
        await asyncio.sleep(FIRST_REPORT_SECONDS)
        while True:
            report(_in_words(progress))
            await asyncio.sleep(every)

    reporting = asyncio.create_task(keep_reporting())
    try:
        return save_here(*await connection.export(kind, "," if for_script else list_separator(), progress))
    finally:
        reporting.cancel()


def _in_words(progress: Progress) -> str:
    from rich.filesize import decimal  # Here, so that line mode starts without Rich.

    if not progress.done:
        return "Saving: waiting for the file…"
    if progress.done > progress.total:
        return f"Saving: {decimal(progress.done)} so far…"
    return f"Saving: {100 * progress.done // progress.total}% of {decimal(progress.total)}…"


def save_here(name: str, data: bytes) -> Path:
    try:
        return _write_new(Path.cwd() / name, data)
    except OSError as error:
        raise NumericaError(f"Cannot save {name} in the current folder: {error.strerror}.") from None


def list_separator() -> Separator:
    """Windows has a setting for it. Elsewhere, spreadsheets take a semicolon where the decimal sign is a comma."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key:
            return ";" if winreg.QueryValueEx(key, "sList")[0] == ";" else ","
        return ","
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        with suppress(locale.Error):
            locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def _write_new(wanted: Path, data: bytes) -> Path:
    """It gets its name only once it is whole, since half a record would pass for a damaged one."""
    leftovers = [part := wanted.with_name(f".numerica-{secrets.token_hex(4)}.part")]
    try:
        with part.open("xb") as file:
            file.write(data)
        leftovers.append(path := _reserve(wanted))
        part.replace(path)
        leftovers.clear()
        return path
    finally:
        for leftover in leftovers:
            with suppress(OSError):
                leftover.unlink()


def _reserve(wanted: Path) -> Path:
    """That name, or else the first free one of NAME-2, NAME-3, …"""
    path, copies = wanted, count(2)
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
        path = wanted.with_stem(f"{wanted.stem}-{next(copies)}")
