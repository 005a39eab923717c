"""Saving a match's record or tally in the current folder."""

import locale
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from numerica_client.connection.connection import Connection
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire.commands import Export


async def save_export(connection: Connection, format: Literal["record", "csv"], *, for_script: bool = False) -> Path:  # noqa: A002
    """Returns the file's full path. Raises a NumericaError if the room refuses or the file cannot be written.

    A script's CSV always has commas. A person's has what their spreadsheet expects.
    """
    answer = await connection.export(Export(format=format, separator="," if for_script else list_separator()))
    return save_here(answer.name, answer.text.encode())


def save_here(name: str, data: bytes) -> Path:
    try:
        return _write_new(Path.cwd() / name, data)
    except OSError as error:
        raise NumericaError(f"Cannot save {name} in the current folder: {error.strerror}.") from None


def list_separator() -> Literal[",", ";"]:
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
    """Under that name, or else the first free one of NAME-2, NAME-3, …"""
    path, copies = wanted, count(2)
    while True:
        try:
            file = path.open("xb")
        except FileExistsError:
            path = wanted.with_stem(f"{wanted.stem}-{next(copies)}")
            continue
        try:
            with file:
                file.write(data)
        except OSError:
            # Half a record would pass for a damaged one.
            with suppress(OSError):
                path.unlink()
            raise
        return path
