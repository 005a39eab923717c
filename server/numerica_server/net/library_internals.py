"""All that we use of websockets and aiohttp beyond their documented APIs. test_library_internals.py guards each."""

from typing import TYPE_CHECKING

from websockets.frames import apply_mask  # type: ignore[attr-defined]
from websockets.server import ServerProtocol

if TYPE_CHECKING:
    from aiohttp.web import RequestHandler

__all__ = ["apply_mask", "detach_from_aiohttp", "free_parser", "has_ended", "has_output"]


def has_output(wire: ServerProtocol) -> bool:
    return bool(wire.writes)


def has_ended(wire: ServerProtocol) -> bool:
    return wire.eof_sent


def free_parser(wire: ServerProtocol) -> None:
    """The parser and its protocol refer to each other, and would otherwise wait for the garbage collector."""
    wire.parser.close()


def detach_from_aiohttp(handler: "RequestHandler") -> None:
    """Make aiohttp forget a connection without closing it or writing to it again."""
    handler.transport = None
    handler.connection_lost(None)
