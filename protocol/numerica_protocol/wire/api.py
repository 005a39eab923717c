"""The bodies of the HTTP API, which reads results and manages players. docs/api.md tells how they fit together."""

from typing import Annotated, Literal

from pydantic import Field

from numerica_protocol.wire.parts import (
    FileFormat,
    Game,
    Model,
    Number,
    ResultId,
    Role,
    RulesView,
    Separator,
    Text,
    TicketText,
    Time,
)
from numerica_protocol.wire.rows import Kind, TeamRow
from numerica_protocol.wire.settings import Dealing

ShortText = Annotated[Text, Field(max_length=200)]
PageAddress = Annotated[str, Field(pattern=r"^https?://[!-~]{1,200}$")]
FORGOTTEN = "Forgotten player"
"""Stands for the name of somebody who asked to be forgotten."""


class Problem(Model):
    """Every refusal."""

    code: Text
    message: Text


class FileRequest(Model):
    ticket: TicketText
    format: FileFormat
    separator: Separator = ","


class Heading(Model):
    """A match, without its rows."""

    id: ResultId
    game: Game
    title: Text
    room: Text
    match: int
    day: Text
    """The UTC date on which it began."""
    ended: Time
    """When it was last tallied or corrected."""
    round: int
    """How many rounds have been tallied."""
    rounds: int
    final: bool
    ended_early: bool
    players: int
    winners: int
    uneven: bool
    corrections: int
    challenge: Text | None = None
    """The code of the challenge at which it was an attempt."""


class ResultRow(Model):
    seat: int
    name: Text
    rank: int
    total: int
    rounds: list[int | None]
    uncounted: list[int]
    kind: Kind
    team: int | None
    left: bool
    me: bool
    """Whether it is the key's own."""


class ResultRound(Model):
    round: int
    dealing: Dealing
    deal: int | None
    day: Text | None
    assisted: bool
    order: list[Number]
    par: int | None
    """The expert's score on these calls. Null until it has been worked out, which asking sets going."""


class Result(Heading):
    rules: RulesView
    scores: list[ResultRow]
    """Best first. Of a long result, the top rows and the key's own, unless the key hosted it."""
    found: int
    """How many rows the search has in all, of which `scores` is a page."""
    sees_all: bool
    teams: list[TeamRow]
    deals: list[ResultRound]


class MyResult(Heading):
    name: Text
    rank: int | None
    """Null if I only hosted or called, or was struck from the result."""
    total: int | None
    team_rank: int | None
    role: Role
    hosted: bool


class MyResults(Model):
    results: list[MyResult]
    """Newest first."""
    next: Text | None
    """Give this as `after` for the next page."""


class OpenSeat(Model):
    room: Text
    name: Text
    role: Role
    title: Text
    changed: Time
    challenge: bool = False
    """Whether `room` is a challenge's code."""


class OpenSeats(Model):
    seats: list[OpenSeat]
    """In matches that are not over. A `join` with my key and that role takes one over."""


class KindOfRounds(Model):
    kind: Text
    rounds: int
    mean: float
    best: int
    perfect: int
    """How many had the perfect score."""


class ChartPoint(Model):
    result: ResultId
    round: int
    ended: Time
    kind: Text
    score: int
    par: int | None


class GameStats(Model):
    game: Game
    title: Text
    perfect: int
    yardstick: Text
    kinds: list[KindOfRounds]
    """Own play first."""
    chart: list[ChartPoint]
    """My latest rounds, oldest first."""


class Opponent(Model):
    name: Text
    won: int
    """Matches in which I ranked above them."""
    lost: int
    tied: int


class Stats(Model):
    games: list[GameStats]
    opponents: list[Opponent]
    """Those whom I have played most, in my latest matches."""
    hosted: int
    called: int


class Meaning(Model):
    """What a code stands for."""

    kind: Literal["challenge", "club", "card", "room"]
    """Any code that is none of the first three is taken for a room's, which a `join` then checks."""
    code: Text
    """For the room of somebody's attempt, it is the challenge's."""
    name: Text | None
    """Of the challenge or the club."""
    member: Text | None = Field(default=None, exclude_if=lambda name: name is None)
    """The name on a card. An owner's card has none."""


class Device(Model):
    id: Text
    label: Text
    added: Time
    this: bool


class Me(Model):
    id: Text
    """Public: it is in the CSV of each match that I play."""
    name: Text
    devices: list[Device]


class Naming(Model):
    name: ShortText | None = None
    label: ShortText | None = None
    """Of this device, such as "Firefox on Android"."""


class LinkCode(Model):
    code: Text
    expires: Time


class LinkToDraw(Model):
    code: Annotated[str, Field(pattern=r"^[A-Z]{1,20}$")]
    page: PageAddress
    """The address of the front page, which behind a proxy only the browser may know."""


class LinkPicture(Model):
    address: Text
    """`SERVER/#link=CODE`."""
    rows: list[Text]
    """Its QR code without a margin, with 1 for a dark square and 0 for a light one."""


class Linking(Model):
    code: ShortText


class ProofRequest(Model):
    """Asks a server to show that it knows one of these devices, before it is sent that device's key."""

    devices: Annotated[list[Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]], Field(max_length=100)]
    nonce: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{16,64}$")]


class Proof(Model):
    device: Text
    proof: Text
    """The HMAC-SHA256, in hex, of `NONCE ADDRESS` under the key's SHA-256 in hex."""


class Proofs(Model):
    address: Text
    """The server's end of this connection, as `IP PORT`. A server that relays the question has another."""
    proofs: list[Proof]
