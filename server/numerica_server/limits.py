"""The server's limits. Each is a flag of `numerica serve`, and docs/hosting.md lists them."""

from dataclasses import dataclass

from numerica_protocol.errors import Refusal


@dataclass(frozen=True)
class Limits:
    max_frame: int = 8192
    max_name: int = 40
    max_chat: int = 300
    max_rooms: int = 10_000
    max_seats: int = 25_000
    max_bots_per_room: int = 12
    max_bots: int = 200
    max_strangers: int = 10_000
    hello_seconds: int = 20
    max_send_buffer: int = 1_000_000
    max_rooms_per_address: int = 300
    """In an hour. 0 lifts the limit."""
    max_guesses: int = 300
    """Wrong codes and tokens from one address in a minute. 0 lifts the limit."""
    message_burst: int = 100
    message_rate: int = 10


def over_limit(limits: Limits, name: str, what: str) -> Refusal:
    return Refusal("limit", f"{what} (the server's {name.replace('_', '-')} is {getattr(limits, name):,}).")
