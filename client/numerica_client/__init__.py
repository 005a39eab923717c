"""Script a Numerica player. These names are the whole public Python API; docs/scripting.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numerica_client.connection.challenges import make_challenge, read_challenge
    from numerica_client.connection.connection import Connection, create_room, join_room, resume_seat
    from numerica_client.table.new_board import new_board
    from numerica_protocol.board import Board, Move
    from numerica_protocol.errors import NumericaError

__all__ = [
    "Board",
    "Connection",
    "Move",
    "NumericaError",
    "create_room",
    "join_room",
    "make_challenge",
    "new_board",
    "read_challenge",
    "resume_seat",
]

_HOMES = {
    "Board": "numerica_protocol.board",
    "Move": "numerica_protocol.board",
    "NumericaError": "numerica_protocol.errors",
    "make_challenge": "numerica_client.connection.challenges",
    "new_board": "numerica_client.table.new_board",
    "read_challenge": "numerica_client.connection.challenges",
}


def __getattr__(name: str) -> object:
    # Loaded on demand, so that `numerica --help` does not pay for websockets and pydantic.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "numerica_client.connection.connection")), name)
