"""What a client sends: one object a frame."""

import json
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from numerica_protocol.board import Source, Target
from numerica_protocol.errors import Refusal
from numerica_protocol.text import printable
from numerica_protocol.wire.parts import PROTOCOL, FileFormat, Model, Number, Role, Separator, Serial
from numerica_protocol.wire.settings import Settings
from numerica_protocol.wire.study import Level


class Sent(Model):
    model_config = ConfigDict(strict=True)


class Hello(Sent):
    protocol: int = PROTOCOL
    described: bool = False
    """This client goes by the server's descriptions: it can play any game, and wants the settings' labels."""


Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,128}$")]


class Arrival(Hello):
    name: str
    player: Secret | None = Field(default=None, repr=False)
    """This device's key, which puts the seat's results in its player's history."""
    role: Role = "player"
    screen: bool = False
    """This watcher is a big screen, which is never given a seat or a role."""


class Create(Arrival):
    """Open a room and be its host."""

    type: Literal["create"] = "create"
    settings: Settings = Field(default_factory=Settings)


class Join(Arrival):
    type: Literal["join"] = "join"
    room: str
    token: Secret | None = None
    """A random secret for the seat. Joining again with it gets the same seat."""
    bot: bool = Field(default=False, exclude_if=lambda value: not value)
    """A program plays this seat. It sends its own moves, and is otherwise treated as the server's bots are."""


class Resume(Hello):
    """Take a seat back."""

    type: Literal["resume"] = "resume"
    room: str
    token: str


class Claim(Hello):
    """Take the seat that a single-use key stands for."""

    type: Literal["claim"] = "claim"
    room: str
    key: str


class Peek(Hello):
    """Look at a room without taking a seat. The server answers with `peeked`, and closes the socket."""

    type: Literal["peek"] = "peek"
    room: str


class BoardCommand(Sent):
    """Applied once however often it is sent, and acked when it is stored."""

    id: Annotated[Serial, Field(ge=1)]
    call: Serial
    after: Serial = 0
    """The id of an unacked command that this one builds on. If that was not accepted, neither is this."""


class Move(BoardCommand):
    type: Literal["move"] = "move"
    source: Annotated[Source, Field(alias="from")]
    target: Annotated[Target, Field(alias="to")]


class Undo(BoardCommand):
    type: Literal["undo"] = "undo"


class Finish(BoardCommand):
    type: Literal["finish"] = "finish"


class Leave(Sent):
    type: Literal["leave"] = "leave"


class Ping(Sent):
    """The pong comes after the answers to all that was sent before."""

    type: Literal["ping"] = "ping"


class Start(Sent):
    type: Literal["start"] = "start"


class Draw(Sent):
    type: Literal["draw"] = "draw"
    number: Number | None = None


class GoOn(Sent):
    type: Literal["go_on"] = "go_on"
    call: Serial


class TakeBack(Sent):
    """Take the open call back: a miscall from the box, or a solo player's undo."""

    type: Literal["take_back"] = "take_back"
    call: Serial


class Configure(Sent):
    """Change the settings that are named, and keep the others."""

    type: Literal["configure"] = "configure"
    settings: Settings


class Lock(Sent):
    type: Literal["lock"] = "lock"
    locked: bool


class AdmitScreen(Sent):
    """Let the big screen that shows this number into the locked room."""

    type: Literal["admit_screen"] = "admit_screen"
    screen: Annotated[int, Field(ge=1, le=999_999)]


class Pause(Sent):
    type: Literal["pause"] = "pause"
    paused: bool


class EndMatch(Sent):
    type: Literal["end_match"] = "end_match"


class AddBot(Sent):
    type: Literal["add_bot"] = "add_bot"
    level: Level = "club"


class AddSeat(Sent):
    """Seat somebody who plays with a real set and no device."""

    type: Literal["add_seat"] = "add_seat"
    name: str


class Enter(Sent):
    """The top numbers of the stacks of a seat with no device, 0 for an empty stack."""

    type: Literal["enter"] = "enter"
    seat: Serial
    tops: Annotated[list[Annotated[int, Field(ge=0, le=13)]], Field(min_length=4, max_length=4)]
    round: Annotated[Serial, Field(ge=1)] | None = None
    """The tallied round to correct. By default, the round being played or else the last."""


class SkipEntries(Sent):
    type: Literal["skip_entries"] = "skip_entries"


class Remove(Sent):
    type: Literal["remove"] = "remove"
    seat: Serial


class Restore(Sent):
    """Undo a removal."""

    type: Literal["restore"] = "restore"
    seat: Serial


class Strike(Sent):
    """Take somebody out of the match's result, or put them back."""

    type: Literal["strike"] = "strike"
    seat: Serial
    struck: bool = True


class HandOver(Sent):
    type: Literal["hand_over"] = "hand_over"
    role: Literal["host", "leader"]
    seat: Serial


class GiveSeat(Sent):
    """Give an absent person's seat, with its name, board and scores, to somebody who has not played yet."""

    type: Literal["give_seat"] = "give_seat"
    seat: Serial
    to: Serial


class SetTeam(Sent):
    type: Literal["set_team"] = "set_team"
    seat: Serial
    team: Annotated[int, Field(ge=1, le=99_999)] | None


class ExtraTime(Sent):
    """Seconds added to the clock of every call, for one seat."""

    type: Literal["extra_time"] = "extra_time"
    seat: Serial
    seconds: Annotated[float, Field(ge=0, le=600)]


class Chat(Sent):
    type: Literal["chat"] = "chat"
    text: str


class Find(Sent):
    """Look up seats, with their boards, by a part of the name."""

    type: Literal["find"] = "find"
    name: str


class Export(Sent):
    type: Literal["export"] = "export"
    format: FileFormat
    separator: Separator = ","
    """Between the cells of a CSV."""
    by_ticket: bool = False
    """Answer with a `ticket` in place of the `file`. The first release ignores this."""


class AskHint(Sent):
    type: Literal["hint"] = "hint"


class AskReview(Sent):
    type: Literal["review"] = "review"


class AskSolution(Sent):
    type: Literal["solve"] = "solve"


class Offered(Model):
    """A command as an offer gave it, which may be one that this version does not know."""

    model_config = ConfigDict(extra="allow")

    type: str


Greeting = Create | Join | Resume | Claim | Peek
Playing = Move | Undo | Finish | Draw | GoOn | TakeBack
Running = Start | Configure | Lock | AdmitScreen | Pause | EndMatch | Enter | SkipEntries | Strike
Seating = Leave | AddBot | AddSeat | Remove | Restore | HandOver | GiveSeat | SetTeam | ExtraTime
Asking = Ping | Chat | Find | Export | AskHint | AskReview | AskSolution
SeatCommand = Playing | Running | Seating | Asking
Command = Greeting | SeatCommand

COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
_validate = COMMAND.validator.validate_json


def read_command(frame: str | bytes | bytearray) -> Command:
    try:
        command: Command = _validate(frame)
    except ValidationError as error:
        raise Refusal("bad_message", explain(error, skip=1)) from None
    return command


class _Numbered(Sent):
    id: Serial


def id_in(frame: bytes) -> int | None:
    """Even of a frame that is no command, since its sender may be waiting for an answer with that id."""
    try:
        return _Numbered.model_validate_json(frame).id
    except ValidationError:
        return None


def write_command(command: Command | Offered) -> str:
    # Only what was set, so that `configure` names just the settings that change.
    return json.dumps(command.model_dump(exclude_unset=True) | {"type": command.type}, separators=(",", ":"))


def explain(error: ValidationError, skip: int = 0) -> str:
    """The first fault as one short line. It never quotes a value, which may be a token."""
    fault = error.errors(include_url=False, include_input=False)[0]
    if fault["type"] in ("union_tag_invalid", "union_tag_not_found"):
        return 'A message needs a "type" that this server knows.'
    names = [str(part)[:30] for part in fault["loc"][skip:] if "[" not in str(part) and "-" not in str(part)]
    return printable(f"{'.'.join(names)}: {fault['msg']}." if names else f"{fault['msg']}.")
