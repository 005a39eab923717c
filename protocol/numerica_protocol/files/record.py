"""The record of a match: one JSON file, from which every board can be played again."""

from typing import Annotated, Literal

from pydantic import Field

from numerica_protocol.board import SOURCES, TARGETS, Move
from numerica_protocol.rules import FIRST_GAMES, RuleSet, rules_of
from numerica_protocol.wire.parts import Game, Model, Number, RulesView, Text
from numerica_protocol.wire.rows import Kind
from numerica_protocol.wire.settings import Dealing

RECORD_VERSION = 2
"""The newest. A record is written as version 1 unless it has a field that came with 2."""
MADE_FOR = "*"

Step = tuple[Move, bool]
"""A move, and whether it was made for the player."""

_MOVES = {f"{source}-{target}": Move(source, target) for source in SOURCES for target in TARGETS}


def write_steps(steps: list[Step]) -> str:
    return " ".join(f"{move.source}-{move.target}{MADE_FOR * made_for}" for move, made_for in steps)


def read_steps(text: str) -> list[Step]:
    """Raises KeyError with the word that is no move."""
    return [(_MOVES[word.removesuffix(MADE_FOR)], word.endswith(MADE_FOR)) for word in text.split()]


def was_placed_for(call: list[Step]) -> bool:
    """Whether the counter of one call was placed for the player."""
    return any(made_for and not move.is_lift for move, made_for in call)


class RecordedPlayer(Model):
    seat: int
    name: Text
    kind: Kind
    team: int | None
    total: int


class RecordedBoard(Model):
    seat: int
    score: int
    hints: int = 0
    moves: list[str] | None = None
    """For each call, its moves: "hand-c3 c1-s2". Null for a row that the host entered."""
    tops: Annotated[list[int], Field(min_length=4, max_length=4)] | None = None
    """What the host entered."""
    counted: bool = Field(default=True, exclude_if=lambda counted: counted)
    """False if it added nothing to the total, since it was mostly placed for the player."""
    team: int | None = Field(default=None, exclude_if=lambda team: team is None)
    """The team that it played for, where that is not the player's last."""

    @property
    def points(self) -> int:
        return self.score if self.counted else 0

    @property
    def placed_for(self) -> int:
        return sum(was_placed_for(read_steps(call)) for call in self.moves or () if MADE_FOR in call)

    @property
    def version(self) -> int:
        """The oldest that can hold it."""
        return 1 if self.counted and self.team is None else 2


class RecordedRound(Model):
    round: int
    leader: int
    dealing: Dealing
    deal: int | None = None
    day: Text | None = None
    assisted: bool = False
    commitment: Text | None = None
    salt: Text | None = None
    order: list[Number]
    boards: list[RecordedBoard]


class Record(Model):
    format: Literal["numerica-record"] = "numerica-record"
    version: int = 1
    room: Text
    day: Text
    """The UTC date on which the match began."""
    game: Game
    rules: RulesView | None = Field(default=None, exclude_if=lambda rules: rules is None)
    """Of any game but the first two, so that the record can be read where that game is not installed."""
    players: list[RecordedPlayer]
    rounds: list[RecordedRound]

    @classmethod
    def of(
        cls, rules: RuleSet, room: str, day: str, players: list[RecordedPlayer], rounds: list[RecordedRound]
    ) -> "Record":
        """In the oldest version that can hold it."""
        view = None if rules.game in FIRST_GAMES else RulesView.of(rules)
        version = 2 if view else max((board.version for played in rounds for board in played.boards), default=1)
        return cls(version=version, room=room, day=day, game=rules.game, rules=view, players=players, rounds=rounds)

    @property
    def rule_set(self) -> RuleSet:
        return self.rules.rule_set if self.rules else rules_of(self.game)
