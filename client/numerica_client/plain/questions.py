"""A question that the next typed line may answer. Only a person at a terminal is asked: a script means what it says."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

CANCELLING = ("n", "no", "cancel")


@dataclass(frozen=True)
class Question:
    text: str
    answers: Mapping[str, Callable[[], Awaitable[None]]]
    is_open: Callable[[], bool]
    """False once the room has moved on, so that the answer would do something other than what was asked."""
    when_moot: str
    holds_digits: bool = False
    """Whether it stays through other commands, and takes every digit, which would otherwise place a counter."""
