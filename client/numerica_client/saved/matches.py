"""This device's own copies of matches, which outlast the servers that they were played on."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from numerica_client.saved.private_file import write_private
from numerica_client.saved.versioned import FileTrouble, read_versioned
from numerica_protocol.files.record import Record
from numerica_protocol.wire import api


class MatchCopy(BaseModel):
    version: Literal[1] = 1
    mine: api.MyResult
    result: api.Result
    """Of a hall, only the top rows and my own."""
    record: Record | None
    """Of a hall, only my own boards, and None if I had none."""


class Copies:
    """Those of one key. Every method raises FileTrouble if a file cannot be used."""

    def __init__(self, data_folder: Path, device: str) -> None:
        self._folder = data_folder / "matches" / device

    def ids(self) -> list[str]:
        with suppress(OSError):
            return [path.stem for path in self._folder.glob("*.json")]
        return []

    def read(self, result: str) -> MatchCopy | None:
        return read_versioned(self._folder / f"{result}.json", MatchCopy)

    def save(self, copy: MatchCopy) -> None:
        path = self._folder / f"{copy.mine.id}.json"
        try:
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(path, copy.model_dump_json().encode(), path.with_suffix(f".{secrets.token_hex(4)}.draft"))
        except OSError as error:
            raise FileTrouble(f"Cannot write in {self._folder}: {error.strerror}.") from None

    def delete(self) -> None:
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(self._folder)
        except OSError as error:
            raise FileTrouble(f"Cannot delete {self._folder}: {error.strerror}.") from None
