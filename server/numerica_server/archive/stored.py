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

    def was_in(self, number: int) -> bool:
        """A stored board does not show that: a hall's go ahead of their tally, which a crash may have undone."""
        return 0 < number <= len(self.rounds) and self.rounds[number - 1] is not None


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


class ClubRound(NamedTuple):
    """A round in a club's room."""

    game: str
    order: list[int]
    perfect: int
    scores: dict[str, int]
    """By member."""


LISTED_ROOM_SECONDS = 12 * 3600
"""A club's room in which nothing has been played for longer is taken to be over."""

PLAYING, FINISHED = 1, 2
"""An attempt's `stage`. One that is not begun has no score."""

Stored = TypeVar("Stored", StoredRow, StoredBoard)

_encode = json.JSONEncoder(separators=(",", ":")).encode


def write(value: object) -> str:
    return _encode(value)


def read(kind: type[Stored], data: str) -> Stored:
    values: list[Any] = json.loads(data)
    return kind(*values)


def read_boards(data: str) -> list[StoredBoard]:
    return [StoredBoard(*values) for values in json.loads(data)]


def read_name(data: str | None) -> str:
    return FORGOTTEN if data is None else str(json.loads(data))
