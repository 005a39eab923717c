"""A room at work: its state, what it knows of the moment, and what it has to hand on."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import filterfalse
from math import inf
from typing import NamedTuple, Protocol

from numerica_protocol.board import Board
from numerica_protocol.files.record import Step
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import FileFormat, Separator
from numerica_protocol.wire.study import Level
from numerica_server.limits import Limits
from numerica_server.room.events import Event
from numerica_server.room.fold import apply
from numerica_server.room.presence import Presence
from numerica_server.room.standings import Results
from numerica_server.room.state import State
from numerica_server.room.tally import Tally

CLOSING_CLOCKS = 3
EVENTS_AT_ONCE = 16
"""A room that has recorded this many leaves the rest for its next `advance`, so that other rooms need not wait."""
LAST_EVENTS_AT_ONCE = 4
"""The same on the last call, when finishing a board for somebody takes a search."""


class Chance(Protocol):
    """All that a room cannot work out for itself."""

    def shuffled(self, counters: list[int]) -> list[int]: ...

    def salt(self) -> str: ...

    def today(self) -> str: ...

    def time(self) -> float:
        """Unix time. Unlike a room's `now`, it runs on while the server is stopped."""


class Group(Enum):
    EVERYBODY = auto()
    WITH_BOARD = auto()
    WITHOUT_BOARD = auto()


class Reseat(NamedTuple):
    """The socket of the seat that this is addressed to now belongs to `seat`, and needs a welcome."""

    seat: int


class Ack(int):
    """The id in the message of that name, which is too slow to build for every move."""

    __slots__ = ()


class ForEach(NamedTuple):
    """Each seat gets a message of its own, or none. A hall's are made a few at a time, before the room goes on."""

    make: Callable[[int], m.Message | None]


class FileWanted(NamedTuple):
    """The seat is to be sent this file, once it has been built."""

    result: str
    seats: tuple[int, ...] | None
    """Whose rows it has. None is everybody's."""
    format: FileFormat
    separator: Separator
    rounds: int = 0
    """It must have at least these. A server of the first release may have played some without archiving them."""


Told = m.Message | Ack | Tally | ForEach | Reseat | FileWanted


class BotTurn(NamedTuple):
    seat: int
    call: int
    level: Level
    board: Board


class HintJob(NamedTuple):
    seat: int
    board: Board


class ReviewJob(NamedTuple):
    seat: int
    match: int
    round: int
    rules: RuleSet
    order: list[int]
    played: list[list[Step]]


class SolveJob(NamedTuple):
    seat: int
    match: int
    round: int
    rules: RuleSet
    order: list[int]


class Unknown(NamedTuple):
    seat: int
    name: str
    player: str | None
    """None for a real set, which is known by its name."""


class MembersJob(NamedTuple):
    """Which members of the club these seats are."""

    club: str
    seats: list[Unknown]


Job = BotTurn | HintJob | ReviewJob | SolveJob | MembersJob


@dataclass(slots=True)
class Timers:
    clock_since: float | None = None
    """When the open call's clock last started. None while the room is paused, by the host or for lack of people."""
    beat_since: float | None = None
    check_at: float = inf
    """When somebody that the call waits for may next be out of time."""
    late: list[int] = field(default_factory=list)
    """Seats that are about to be placed for."""


class Room:
    """Whoever drives a room empties `events`, `outbox` and `jobs`, and sends nothing before the events are stored."""

    def __init__(self, state: State, limits: Limits, chance: Chance, now: float) -> None:
        self.state = state
        self.limits = limits
        self.chance = chance
        self.now = now
        self.presence = Presence(state, now)
        self.timers = Timers()
        self.results = Results(state)
        self.name_numbers: dict[str, int] = {}
        """The last number given to each taken name, so that a hall of namesakes is not counted through each time."""

        self.events: list[Event] = []
        self.outbox: list[tuple[int | Group, Told]] = []
        self.jobs: list[Job] = []

    def record(self, event: Event) -> None:
        apply(self.state, event)
        self.events.append(event)

    def tell(self, to: int | Group, message: Told) -> None:
        self.outbox.append((to, message))

    def among(self, group: Group, seats: Collection[int]) -> Collection[int]:
        """Those of the seats that are in the group."""
        if group is Group.EVERYBODY:
            return seats
        sheets = self.state.round.sheets if self.state.phase == "playing" else {}
        return list((filter if group is Group.WITH_BOARD else filterfalse)(sheets.__contains__, seats))

    @property
    def has_done_enough(self) -> bool:
        is_last_call = self.state.phase == "playing" and self.state.round.is_last_call
        return len(self.events) >= (LAST_EVENTS_AT_ONCE if is_last_call else EVENTS_AT_ONCE)

    @property
    def is_running(self) -> bool:
        return self.timers.clock_since is not None

    def clock_left(self) -> float | None:
        """Seconds left on the open call, before anybody's extra time. It goes below zero while that is used."""
        state, since = self.state, self.timers.clock_since
        if state.settings.clock is None or state.phase != "playing" or not state.round.calls:
            return None
        allowed = state.settings.clock * (CLOSING_CLOCKS if state.round.is_last_call else 1)
        return allowed - state.round.spent - (0.0 if since is None else self.now - since)
