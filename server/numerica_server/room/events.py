"""What can happen in a room. These are stored, so a field may be added with a default but never changed.

They share no type with the wire, so that a change to a message cannot alter what is stored.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from numerica_protocol.board import Move, Source, Target

Role = Literal["player", "caller", "watcher"]
Kind = Literal["person", "bot", "no_device"]
Level = Literal["leaflet", "club", "expert"]
Dealing = Literal["shuffled", "numbered", "daily", "given", "box"]


@dataclass(slots=True)
class Configured:
    settings: dict[str, Any]
    """By name. One that is missing has its default."""
    event: Literal["configured"] = "configured"


@dataclass(slots=True)
class Locked:
    locked: bool
    event: Literal["locked"] = "locked"


@dataclass(slots=True)
class Paused:
    paused: bool
    event: Literal["paused"] = "paused"


@dataclass(slots=True)
class Said:
    seat: int
    text: str
    event: Literal["said"] = "said"


@dataclass(slots=True)
class Closed:
    event: Literal["closed"] = "closed"


@dataclass(slots=True)
class Attempting:
    """The room is one player's attempt at a challenge."""

    challenge: str
    entry: int
    title: str
    closes: float | None
    """In Unix time. None for a daily that is played after its day."""
    orders: list[list[int]]
    salts: list[str]
    event: Literal["attempting"] = "attempting"


@dataclass(slots=True)
class ClubNamed:
    name: str
    event: Literal["club_named"] = "club_named"


@dataclass(slots=True)
class Seated:
    seat: int
    name: str
    role: Role
    kind: Kind
    level: Level | None
    token_hash: str | None
    screen: bool = False
    player: str | None = None
    event: Literal["seated"] = "seated"


@dataclass(slots=True)
class Unseated:
    seat: int
    status: Literal["left", "removed"]
    strikes: bool = True
    """Whether a removal also takes the seat out of the result, as it does in stores up to SQLite 2 and PostgreSQL 1."""
    event: Literal["unseated"] = "unseated"


@dataclass(slots=True)
class Restored:
    seat: int
    event: Literal["restored"] = "restored"


@dataclass(slots=True)
class SeatGiven:
    seat: int
    to: int
    event: Literal["seat_given"] = "seat_given"


@dataclass(slots=True)
class TakenOver:
    """By another device of the seat's player."""

    seat: int
    token_hash: str
    event: Literal["taken_over"] = "taken_over"


@dataclass(slots=True)
class MemberSet:
    """The seat's rounds count for this member of the room's club."""

    seat: int
    member: str
    event: Literal["member_set"] = "member_set"


@dataclass(slots=True)
class HostPassed:
    seat: int
    stand_in_for: int | None
    event: Literal["host_passed"] = "host_passed"


@dataclass(slots=True)
class TeamSet:
    seat: int
    team: int | None
    event: Literal["team_set"] = "team_set"


@dataclass(slots=True)
class ExtraTimeSet:
    seat: int
    seconds: float
    event: Literal["extra_time_set"] = "extra_time_set"


@dataclass(slots=True)
class MatchBegun:
    rounds: int
    day: str
    at: float = 0.0
    """In Unix time, which decides a club's season."""
    event: Literal["match_begun"] = "match_begun"


@dataclass(slots=True)
class RoundBegun:
    leader: int
    dealing: Dealing
    deal: int | None
    day: str | None
    order: list[int] | None
    salt: str | None
    absent: list[int] = field(default_factory=list)
    """Players who are not dealt in."""
    event: Literal["round_begun"] = "round_begun"


@dataclass(slots=True)
class DealtIn:
    """Somebody who was absent when the round began."""

    seat: int
    moves: list[list[Move]]
    """Made for them, in each call before the open one."""
    event: Literal["dealt_in"] = "dealt_in"


@dataclass(slots=True)
class LeadPassed:
    seat: int
    event: Literal["lead_passed"] = "lead_passed"


@dataclass(slots=True)
class Entered:
    seat: int
    tops: list[int]
    event: Literal["entered"] = "entered"


@dataclass(slots=True)
class Corrected:
    """An entry in a tallied round."""

    round: int
    seat: int
    tops: list[int]
    event: Literal["corrected"] = "corrected"


@dataclass(slots=True)
class Struck:
    seat: int
    struck: bool
    event: Literal["struck"] = "struck"


@dataclass(slots=True)
class EntriesAwaited:
    event: Literal["entries_awaited"] = "entries_awaited"


@dataclass(slots=True)
class Tallied:
    uncounted: list[int] = field(default_factory=list)
    """Seats whose boards add nothing to their totals."""
    dropped: list[int] = field(default_factory=list)
    """Seats that are left out of the round, having been removed during it."""
    pooled: bool = True
    """Whether players take all their points to their latest team, as in stores up to SQLite 2 and PostgreSQL 1."""
    event: Literal["tallied"] = "tallied"


@dataclass(slots=True)
class MatchEnded:
    event: Literal["match_ended"] = "match_ended"


@dataclass(slots=True)
class Called:
    number: int
    event: Literal["called"] = "called"


@dataclass(slots=True)
class Moved:
    seat: int
    id: int | None
    """None for a bot."""
    source: Source
    target: Target
    event: Literal["moved"] = "moved"


@dataclass(slots=True)
class MovedFor:
    seat: int
    id: int | None
    """That of the player's `finish`, if they asked for it."""
    moves: list[Move]
    event: Literal["moved_for"] = "moved_for"


@dataclass(slots=True)
class Undone:
    seat: int
    id: int | None
    event: Literal["undone"] = "undone"


@dataclass(slots=True)
class TakenBack:
    event: Literal["taken_back"] = "taken_back"


@dataclass(slots=True)
class ClockStopped:
    spent: float
    event: Literal["clock_stopped"] = "clock_stopped"


@dataclass(slots=True)
class HintTaken:
    seat: int
    event: Literal["hint_taken"] = "hint_taken"


OfRoom = Configured | Locked | Paused | Said | Closed | Attempting | ClubNamed
OfSeat = Seated | Unseated | Restored | SeatGiven | TakenOver | MemberSet | HostPassed | TeamSet | ExtraTimeSet
OfMatch = MatchBegun | RoundBegun | LeadPassed | Entered | EntriesAwaited | Tallied | Corrected | Struck | MatchEnded
OfCall = Called | DealtIn | Moved | MovedFor | Undone | TakenBack | ClockStopped | HintTaken
Event = OfRoom | OfSeat | OfMatch | OfCall

_EVENTS: TypeAdapter[list[Event]] = TypeAdapter(list[Annotated[Event, Field(discriminator="event")]])


def write_events(events: list[Event]) -> str:
    return _EVENTS.serializer.to_json(events).decode()


def read_events(text: str) -> list[Event]:
    return _EVENTS.validate_json(text)
