"""What a load test is to do, and what it found."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, inf

from numerica_protocol.errors import NumericaError


class LoadFailed(NumericaError):
    """The server refused, dropped out or got something wrong."""


@dataclass(frozen=True)
class Plan:
    tables: int
    players: int
    """At each table."""
    rounds: int = 1
    think: float = 0.0
    """The mean seconds before each move."""
    seconds: float = inf
    """After this long nobody thinks any more and no round begins, so that the tallies can still be checked."""

    @property
    def sockets(self) -> int:
        return self.tables * self.players


@dataclass
class Figures:
    """Times are in seconds, and are only of what happened within the plan's `seconds`."""

    seconds: float = 0.0
    acks: "array[float]" = field(default_factory=lambda: array("f"))
    """For each move, from sending it until its ack arrived."""
    calls: "array[float]" = field(default_factory=lambda: array("f"))
    """For each call at each table, from sending the last placing before it until the last player had it."""
    tallies: int = 0
    """How many were received and found right."""

    @property
    def moves(self) -> int:
        return len(self.acks)


def percentile(times: Sequence[float], share: float) -> float:
    """By nearest rank, and 0 of nothing."""
    return sorted(times)[ceil(share * len(times)) - 1] if times else 0.0
