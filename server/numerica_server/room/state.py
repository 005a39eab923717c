"""What a room remembers: the fold of its events. Only fold.py changes it.

Always true:
- every sheet holds each called number exactly once, and at most the open call's is in hand;
- `holding` is exactly the sheets with a counter in hand, and `waiting` adds those with a lift left on the last call;
- `host` is a seated person, until the room is closed.
"""

import hashlib
from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from numerica_protocol.board import Board
from numerica_protocol.rules import RuleSet, rules_of
from numerica_protocol.wire.messages import EarlierMatch, Phase, Said
from numerica_protocol.wire.parts import TABLE_SIZE, Role
from numerica_protocol.wire.rows import Kind, Status
from numerica_protocol.wire.settings import Calling, Dealing, Settings
from numerica_protocol.wire.study import Level
from numerica_server.room.events import Attempting, RoundBegun
from numerica_server.room.names import TakenNames
from numerica_server.room.packed_sheets import PackedSheets
from numerica_server.room.sheet import Sheet

CHAT_KEPT = 50
LATEST_SEATS = EARLIER_LISTED = 20
IN_ROUND: tuple[Phase, ...] = ("playing", "entering")
IN_MATCH: tuple[Phase, ...] = (*IN_ROUND, "between")


@dataclass(slots=True)
class Seat:
    id: int
    name: str
    role: Role
    kind: Kind
    level: Level | None
    token_hash: str | None
    status: Status = "seated"
    last_id: int = 0
    team: int | None = None
    extra_time: float = 0.0
    screen: bool = False
    player: str | None = None
    """The lasting id of whoever sits here, if they came with a key."""
    member: str | None = None
    """Of the room's club."""

    @property
    def counted_as(self) -> tuple[str, ...]:
        """In `State.seated`. A bot with no level is somebody's program, which costs the server no thought."""
        return self.role, "program" if self.kind == "bot" and self.level is None else self.kind

    @property
    def takes_part(self) -> bool:
        """Whether this is a person who plays or calls. A room with none of them connected is paused."""
        return self.kind == "person" and self.role != "watcher" and self.status == "seated"


@dataclass(slots=True)
class Round:
    begun: RoundBegun
    """Holds the order and the salt, which are secret until the tally."""
    rules: RuleSet
    commitment: str | None
    leader: int
    caller: int | None
    sheets: Mapping[int, Sheet]
    """They are packed after the tally, and at the latest when the next round begins."""
    entries: dict[int, Board | None]
    """Seats with no device, and the stacks that the host has entered for them."""
    teams: dict[int, int]
    """The team that each seat plays for in this round."""
    bots: list[int]
    absent: set[int]
    """Players who were not dealt in, and still may be."""
    calls: list[int] = field(default_factory=list)
    call_ids: list[int] = field(default_factory=list)
    open_call: int = 0
    """The last of `call_ids`, or 0."""
    is_last_call: bool = False
    holding: set[int] = field(default_factory=set)
    waiting: set[int] = field(default_factory=set)
    spent: float = 0.0
    """Of the open call's clock, when it was last stopped."""
    assisted: bool = False
    uncounted: frozenset[int] = frozenset()
    """From the tally on: the seats whose boards added nothing to their totals."""
    gone: frozenset[int] = frozenset()
    """From the tally on: the match's players who were no longer seated at that moment."""

    def final_board(self, seat: int) -> Board | None:
        return self.sheets[seat].board if seat in self.sheets else self.entries.get(seat)

    def points(self, seat: int) -> int | None:
        """What the round adds to a seat's total; None if it had no board."""
        if seat in self.uncounted:
            return 0
        if isinstance(self.sheets, PackedSheets) and seat in self.sheets:
            return self.sheets.score(seat)
        board = self.final_board(seat)
        return None if board is None else board.score

    def has(self, seat: int) -> bool:
        return seat in self.sheets or seat in self.entries


@dataclass(slots=True)
class State:
    code: str
    settings: Settings = field(default_factory=Settings)
    phase: Phase = "lobby"
    locked: bool = False
    paused: bool = False
    closed: bool = False
    chat: deque[Said] = field(default_factory=lambda: deque(maxlen=CHAT_KEPT))
    attempt: Attempting | None = None
    """Holds the orders of all its rounds, which are secret."""
    club_name: str | None = None

    seats: dict[int, Seat] = field(default_factory=dict)
    last_seat: int = 0
    host: int = 1
    stand_in_for: int | None = None
    caller: int | None = None
    by_token: dict[str, int] = field(default_factory=dict)
    """By the start of the token's hash. The whole hash is then compared in constant time."""
    by_player: dict[tuple[str, Role], int] = field(default_factory=dict)
    secret: str = ""
    """From which the ids of its results are made."""
    names: TakenNames = field(default_factory=TakenNames)
    seated: Counter[str] = field(default_factory=Counter)
    """How many there are of each role and of each kind."""

    match: int = 0
    earlier: deque[EarlierMatch] = field(default_factory=lambda: deque(maxlen=EARLIER_LISTED))
    match_day: str = ""
    match_began: float = 0.0
    planned_rounds: int = 0
    ended_early: bool = False
    rounds: list[Round] = field(default_factory=list)
    totals: dict[int, int] = field(default_factory=dict)
    """Of the tallied rounds, for every player who was in one."""
    struck: set[int] = field(default_factory=set)
    """Seats that the host has taken out of this match's result."""
    struck_by_removal: set[int] = field(default_factory=set)
    """Those of them who come back into it with their seat. See `Unseated.strikes`."""
    corrections: int = 0
    pooled: bool = False
    """Of the last tally. See `Tallied.pooled`."""
    last_call: int = 0
    deals_played: int = 0

    @property
    def round(self) -> Round:
        """The one being played, or else the last."""
        return self.rounds[-1]

    @property
    def tallied(self) -> list[Round]:
        return self.rounds[:-1] if self.phase in IN_ROUND else self.rounds

    @property
    def result_id(self) -> str:
        return hashlib.sha256(f"{self.secret}:{self.code}:{self.match}".encode()).hexdigest()[:32]

    @property
    def in_result(self) -> list[int]:
        return sorted(self.totals.keys() - self.struck)

    @property
    def rules(self) -> RuleSet:
        return rules_of(self.settings.game)

    @property
    def is_hall(self) -> bool:
        """A hall hears of arrivals, roles and chat in summaries, and not one by one."""
        return len(self.seats) > TABLE_SIZE

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.role == "player" and seat.status == "seated"]

    @property
    def listed_seats(self) -> list[Seat]:
        return list(islice(reversed(self.seats.values()), rows_to_list(len(self.seats), LATEST_SEATS)))[::-1]

    @property
    def in_play(self) -> bool:
        """Whether there is an unfinished match with a person to play or call it, which is kept for longer."""
        return self.phase in IN_MATCH and not self.closed and self.seated["person"] > self.seated.get("watcher", 0)

    @property
    def calling(self) -> Calling:
        caller = self.round.caller if self.phase in IN_ROUND else self.caller
        return "leader" if caller and self.settings.calling == "auto" else self.settings.calling

    @property
    def dealing(self) -> Dealing:
        """Of the next round."""
        settings = self.settings
        if self.attempt:
            return "shuffled" if self.attempt.closes else "given"  # Anybody can look up a past day's order.
        if settings.calling == "box":
            return "box"
        if settings.deal is not None:
            return "numbered"
        return "daily" if settings.daily else "given" if settings.order else "shuffled"

    @property
    def is_solo(self) -> bool:
        if self.phase != "playing" or self.calling != "auto" or self.attempt:
            return False
        return len(self.round.sheets) - len(self.round.bots) == 1 and not self.round.entries

    def seat_of_member(self, member: str) -> Seat | None:
        latest_first = reversed(self.seats.values())
        return next((seat for seat in latest_first if seat.member == member and seat.status != "left"), None)

    def last_team(self, seat: int) -> int | None:
        """The team that a seat played for in its latest tallied round."""
        return next((played.teams[seat] for played in reversed(self.tallied) if seat in played.teams), None)

    def has_played(self, seat: int) -> bool:
        return seat in self.totals or (self.phase in IN_ROUND and self.round.has(seat))


def rows_to_list(rows: int, few: int) -> int:
    """A list is sent whole up to the size of a table. Of a longer one, only a few rows are sent."""
    return rows if rows <= TABLE_SIZE else few


def token_index(token_hash: str) -> str:
    return token_hash[:16]
