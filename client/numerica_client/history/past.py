"""What the command line hands a front end that shows a player's history."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from numerica_client.practice.book import PuzzleBook
from numerica_client.saved.puzzles import KeptPuzzle
from numerica_protocol.errors import NumericaError
from numerica_protocol.files.record import Record, RecordedBoard
from numerica_protocol.text import counted
from numerica_protocol.wire import api
from numerica_protocol.wire.messages import Reviewed


class Unfinished(NamedTuple):
    text: str
    arguments: tuple[str, ...]
    """Of the `numerica` command that goes on with it."""


class PastMatch(NamedTuple):
    heading: api.Heading
    """A MyResult, if I had a part in it."""
    server: str | None
    """None for the home archive."""


@dataclass(frozen=True)
class History:
    name: str
    unfinished: list[Unfinished]
    matches: list[PastMatch]
    """Newest first."""
    others: list[PastMatch]
    """The rest of the home archive."""
    stats: api.Stats
    notes: list[str]
    """What could not be read."""


@dataclass(frozen=True)
class OpenMatch:
    result: api.Result
    record: Record | None
    link: str | None
    is_copy: bool = False
    """Whether its server could not be asked."""

    def deal(self, number: int) -> api.ResultRound:
        if not 1 <= number <= len(self.result.deals):
            raise NumericaError(f"There is no round {number}: that match has {counted(self.result.round, 'round')}.")
        return self.result.deals[number - 1]

    def boards(self, number: int) -> Record:
        self.deal(number)
        if self.record is None or number > len(self.record.rounds):
            raise NumericaError("The copy of this match has no boards, and its server cannot be reached.")
        return self.record

    def my_board(self, number: int) -> RecordedBoard | None:
        seats = {row.seat for row in self.result.scores if row.me}
        rounds = self.record.rounds[number - 1 : number] if self.record else []
        return next((board for played in rounds for board in played.boards if board.seat in seats), None)

    def to_review(self, number: int) -> RecordedBoard:
        self.deal(number)
        if (board := self.my_board(number)) is None or board.moves is None:
            raise NumericaError("You had no board in that round, so there is nothing to review.")
        return board


class PlayAgain(NamedTuple):
    game: str
    order: list[int]


class Library(Protocol):
    """Its coroutines raise NumericaError."""

    history: History
    puzzles: PuzzleBook

    async def open(self, match: PastMatch) -> OpenMatch: ...

    async def review(self, match: OpenMatch, number: int, tell: Callable[[str], object] = str) -> Reviewed:
        """`tell` gets a sentence now and then, if the review must wait in line."""

    def keep_puzzles(self, match: OpenMatch, review: Reviewed) -> list[KeptPuzzle]: ...

    async def challenge(self, match: OpenMatch, number: int, closes: str) -> list[str]:
        """Make a challenge of my board in that round, and return the lines that tell of it."""

    async def fill_in_pars(self) -> bool:
        """Wait briefly for pars that the history and its opened matches lack. True if more are to come."""
