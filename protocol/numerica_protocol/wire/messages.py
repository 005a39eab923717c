"""What the server sends: an array of these a frame."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Discriminator, Field, Tag, TypeAdapter

from numerica_protocol.board import Move
from numerica_protocol.files.record import Step, was_placed_for
from numerica_protocol.wire.offers import Input, Offer
from numerica_protocol.wire.parts import (
    PROTOCOL,
    BoardView,
    FileFormat,
    Game,
    Model,
    Number,
    ResultId,
    RulesView,
    Separator,
    Text,
    TicketText,
    Time,
)
from numerica_protocol.wire.rows import FoundRow, Named, ScoreRow, SeatRow, StandingRow, TeamRow, TeamStandingRow
from numerica_protocol.wire.settings import Calling, Dealing, PublicSettings
from numerica_protocol.wire.study import Advice, Review, Solution

Phase = Literal["lobby", "playing", "entering", "between", "over"]
Why = Literal["placed_for_you", "undo", "played_out", "taken_back"]


class EarlierMatch(Model):
    match: int
    result: ResultId
    title: Text
    day: Text


class OfChallenge(Model):
    code: Text
    """The challenge's, which is the one to pass on. The room's own code is only for `resume`."""
    title: Text
    closes: Time | None
    """Null for a past day's daily, which is played unranked."""


class RoomState(Model):
    """Sent whole whenever any of it changes."""

    type: Literal["room"] = "room"
    phase: Phase
    match: int
    round: int
    """The round being played or last tallied; 0 in the lobby."""
    rounds: int | None
    """How many this match has; null in the lobby."""
    host: Named
    stand_in_for: int | None
    """The seat that lost the host's role by dropping out, and gets it back on returning."""
    leader: Named | None
    calling: Calling
    """The way of calling in force: never "auto" while a caller leads."""
    dealing: Dealing
    locked: bool
    paused: bool
    """By the host."""
    solo: bool
    """Whether one person plays alone with automatic calls, and so may undo past a call."""
    to_enter: list[Named]
    """Seats with no device whose top numbers this round still lacks."""
    settings: PublicSettings
    rules: RulesView
    """Of the round being played or last tallied, even if `settings` names another game for the rematch."""
    earlier: list[EarlierMatch] = Field(default_factory=list)
    """The latest matches of this room before this one, oldest first."""
    deal: int | None = None
    """The number of the deal being played or last tallied, if it has one."""
    day: Text | None = None
    """Its date, if it is a daily deal."""
    challenge: OfChallenge | None = Field(default=None, exclude_if=lambda value: value is None)
    """What this room is an attempt at."""
    club: Text | None = Field(default=None, exclude_if=lambda value: value is None)
    """The name of the club that its rounds count for."""


class Seats(Model):
    type: Literal["seats"] = "seats"
    seats: list[SeatRow]
    """Everybody, in order of arrival. In a hall, the latest few."""
    count: int
    players: int
    watchers: int


class Me(SeatRow):
    type: Literal["me"] = "me"


class Offers(Model):
    """All that I may do now, apart from moves on my board. Sent whole whenever it changes."""

    type: Literal["offers"] = "offers"
    offers: tuple[Offer, ...]


class Round(Model):
    type: Literal["round"] = "round"
    round: int
    leader: int
    commitment: Text | None
    board: BoardView | None
    """My empty board, if I play in this round."""


class Call(Model):
    type: Literal["call"] = "call"
    call: int
    index: int
    number: Number
    clock: float | None = None
    """Seconds left, before my extra time is added."""


class Clock(Model):
    """The open call's clock was stopped, started or changed."""

    type: Literal["clock"] = "clock"
    clock: float | None
    running: bool


class Ready(Model):
    type: Literal["ready"] = "ready"
    call: int


class NotReady(Model):
    """To the leader: somebody undid a placing."""

    type: Literal["not_ready"] = "not_ready"
    call: int


class Progress(Model):
    type: Literal["progress"] = "progress"
    call: int
    players: int
    waiting: int
    """How many hold a counter or, on the last call, have not finished."""
    thinking: list[Named]
    """Who they are. In a hall, the first few, and all of those in the standings."""


class Standings(Model):
    type: Literal["standings"] = "standings"
    rows: list[StandingRow]
    """Best first. In a hall, the top few. Boards go only to seats that have none."""
    teams: list[TeamStandingRow] = Field(default_factory=list)
    """Best first, during a round with partners. In a hall, the top few."""
    uneven: bool = False
    """Whether the teams have differed in size, so that their means are the figures to show."""


class Ack(Model):
    type: Literal["ack"] = "ack"
    id: int


class BoardChanged(Model):
    type: Literal["board"] = "board"
    call: int
    board: BoardView
    why: Why
    undoable: list[Move]
    made: list[Move]
    """The moves that were made for me."""


class TakenBack(Model):
    """The last call was taken back. A `board` follows for each player."""

    type: Literal["taken_back"] = "taken_back"
    index: int
    number: Number
    open: Call | None
    """The call that is open again; null if the first was taken back."""


class Tally(Model):
    type: Literal["tally"] = "tally"
    match: int
    round: int
    rounds: int
    final: bool
    ended_early: bool
    """The host ended the match, and this repeats the last round that was completed."""
    game: Game
    players: int
    scores: list[ScoreRow]
    teams: list[TeamRow]
    order: list[Number]
    salt: Text | None
    commitment: Text | None
    dealing: Dealing
    deal: int | None
    day: Text | None
    assisted: bool
    winners: int = 0
    """How many teams share first place or, with no teams, how many players."""
    uneven: bool = False
    """Whether teams have had different numbers of boards, so that only their means compare."""
    struck: list[Named] = Field(default_factory=list)
    """The first few of those whom the host took out of the result."""
    corrections: int = 0
    """How often an entry or a striking has changed this match's result."""
    result: ResultId | None = None
    """The same for each round of a match."""


class Notice(Model):
    """News of the room, as a sentence to show."""

    type: Literal["notice"] = "notice"
    text: Text
    seat: int | None = None
    """Whom it is about."""
    personal: bool = False
    """It tells me alone what happened while I was away, and should not be missed."""


class Said(Named):
    type: Literal["chat"] = "chat"
    text: Text


class Found(Model):
    type: Literal["found"] = "found"
    seats: list[FoundRow]
    count: int
    offers: tuple[Offer, ...] | None = None
    """What I may do to those seats."""


FileName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9-]{0,80}\.(json|csv)$")]


class FileTicket(Model):
    """Post its `ticket`, `format` and `separator` to /api/files for the file."""

    type: Literal["ticket"] = "ticket"
    format: FileFormat
    separator: Separator
    name: FileName
    ticket: TicketText


class File(Model):
    type: Literal["file"] = "file"
    format: FileFormat
    name: FileName
    text: str
    """Save it as UTF-8, line ends untouched."""


class Hint(Advice):
    type: Literal["hint"] = "hint"
    board: BoardView
    """The board that it is for. Drop the hint if mine has changed since."""


class Reviewed(Review):
    type: Literal["review"] = "review"
    round: int
    match: int | None = None
    placed_for: list[int] = Field(default_factory=list)
    """The calls, counted from 1, whose counters were placed for me."""

    @classmethod
    def of(cls, review: Review, match: int, number: int, played: list[list[Step]]) -> Self:
        placed_for = [index for index, steps in enumerate(played, 1) if was_placed_for(steps)]
        return cls(match=match, round=number, placed_for=placed_for, **dict(review))


class Solved(Solution):
    type: Literal["solution"] = "solution"
    round: int
    match: int | None = None


class InLine(Model):
    """My question waits for the expert. Sent again as the line shortens, but not at every step of a long one."""

    type: Literal["in_line"] = "in_line"
    about: Text
    """The type of the question: "hint", "review" or "solve"."""
    place: int
    """1 is next."""


class Pong(Model):
    type: Literal["pong"] = "pong"


class Error(Model):
    type: Literal["error"] = "error"
    code: Text
    message: Text
    id: int | None = Field(default=None, exclude_if=lambda value: value is None)
    about: Text | None = None
    """The type of the message that was refused."""


class Bye(Model):
    """The server is about to close this socket. Come back only if `retry` is true."""

    type: Literal["bye"] = "bye"
    reason: Text
    message: Text
    retry: bool


class View(Model):
    phase: Phase
    round: int
    leader: int | None
    commitment: Text | None
    calls: list[Number]
    call: Call | None
    ready: bool
    board: BoardView | None
    undoable: list[Move]
    tally: Tally | None
    room: RoomState
    me: Me
    seats: Seats
    progress: Progress | None
    standings: Standings
    chat: list[Said]
    offers: tuple[Offer, ...] | None = None
    """A server of the first release makes none."""


class SshDoor(Model):
    """The server takes guests by SSH too: `ssh -p PORT CODE@HOST`, with the host of the invite."""

    type: Literal["ssh_door"] = "ssh_door"
    port: int
    fingerprint: Text
    """Of its host key, as OpenSSH shows it."""


class Welcome(Model):
    """Replaces all that the client knew. It can come again at any time, even for another seat."""

    type: Literal["welcome"] = "welcome"
    protocol: int = PROTOCOL
    room: Text
    seat: int
    token: Text
    last_id: int
    invite: Text | None
    """The address to pass on, where the server knows a better one than the client used."""
    view: View
    settings: list[Input] | None = None
    """How to show and ask for each setting, for a client that said `described`."""
    link_code: Text | None = None
    """In answer to a `claim`: a code that links this device to the seat's player."""
    ssh_door: SshDoor | None = None
    """If one is open. One that opens later is sent as a message of its own."""


class Peeked(Model):
    """What anybody who has a room's code may know of it before they join."""

    type: Literal["peeked"] = "peeked"
    room: Text
    host: Text | None
    """The host's name. Null where strangers are kept out: in a locked room, and in a closed club's."""
    phase: Phase
    players: int
    locked: bool
    rules: RulesView


OfRoom = Welcome | SshDoor | RoomState | Seats | Me | Offers | Notice | Said | Bye
OfRound = Round | Call | Clock | Ready | NotReady | Progress | Standings | BoardChanged | TakenBack | Tally
Answer = Ack | Error | Pong | Found | File | FileTicket | Hint | Reviewed | Solved | InLine | Peeked
Message = OfRoom | OfRound | Answer

_KINDS = frozenset(get_args(Message))
_KNOWN = {kind.model_fields["type"].default: kind for kind in _KINDS}


def _tag(message: object) -> str:
    kind = message.get("type") if isinstance(message, dict) else None
    return kind if isinstance(kind, str) and kind in _KNOWN else "unknown"


def _frame_reader() -> TypeAdapter[list[Any]]:
    either: Any = Annotated[Any, Tag("unknown")]
    for name, kind in _KNOWN.items():
        either |= Annotated[kind, Tag(name)]
    return TypeAdapter(list[Annotated[either, Discriminator(_tag)]])


_FRAME = _frame_reader()


def read_frame(frame: str | bytes) -> list[Message]:
    """The messages of a frame, less those of a type that this version doesn't know."""
    return [message for message in _FRAME.validate_json(frame) if type(message) in _KINDS]


def write_message(message: Message) -> bytes:
    return message.__pydantic_serializer__.to_json(message)
