"""Refusals. The codes are part of the wire, and docs/protocol.md explains each."""

from typing import Literal

Code = Literal[
    "bad_message",
    "bad_protocol",
    "bad_token",
    "caller_taken",
    "challenge_over",
    "hello_first",
    "illegal_move",
    "in_line",
    "limit",
    "no_key",
    "not_found",
    "no_such_room",
    "no_such_seat",
    "not_allowed",
    "not_in_box",
    "nothing_to_undo",
    "out_of_order",
    "removed",
    "room_damaged",
    "room_elsewhere",
    "room_locked",
    "stale_call",
    "still_placing",
    "unavailable",
    "wrong_phase",
]


class NumericaError(Exception):
    """The root of our errors. Its text is a sentence that can be shown to a player as it is."""


class Refusal(NumericaError):
    """Something was asked that may not be done, and nothing changed."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
