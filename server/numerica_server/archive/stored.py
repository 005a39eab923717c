"""The JSON in the archive's `data` columns. It is stored, so a field may be added with a default but never changed."""

import json
from typing import Any, NamedTuple, TypeVar

from numerica_protocol.wire.api import FORGOTTEN
from numerica_server.room.events import Kind, Role


class StoredRow(NamedTuple):
    rank: int | None
    total: int | None
    rounds: list[int | None]
    uncounted: list[int]
    kind: Kind
    role: Role
    team: int | None
    team_rank: int | None
    left: bool
    hosted: bool


class StoredBoard(NamedTuple):
    score: int
    counted: bool
    team: int | None
    hints: int
    placed_for: int
    moves: str | list[int]
    """A sheet's log in base64 or, for a real set, the top numbers."""


class StoredTeam(NamedTuple):
    team: int
    rank: int
    members: list[int]
    score: int
    total: int
    mean: float


Stored = TypeVar("Stored", StoredRow, StoredBoard)

_encode = json.JSONEncoder(separators=(",", ":")).encode


def write(value: object) -> str:
    return _encode(value)


def read(kind: type[Stored], data: str) -> Stored:
    values: list[Any] = json.loads(data)
    return kind(*values)


def read_name(data: str | None) -> str:
    return FORGOTTEN if data is None else str(json.loads(data))
