"""What the expert says: about one board, about a round that was played, and about a deal."""

from typing import Literal, get_args

from pydantic import Field

from numerica_protocol.board import Move
from numerica_protocol.wire.parts import BoardView, Model, Text

Level = Literal["leaflet", "club", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Reason(Model):
    """Why one move is better than another."""

    kind: Text
    """docs/coach.md lists them. A later server may have more."""
    text: Text
    """Whole sentences, ready to show."""


class Advice(Model):
    moves: list[Move]
    """All that the expert would do before the next call, in order. Empty if it would wait."""
    chance: float
    """The chance of a perfect score after those moves, 0 to 1."""
    reason: Reason | None = None
    """Null if there is no move to make."""


class PuzzleAnswer(Model):
    moves: list[Move]
    """Up to the one that leaves no counter in hand. Empty for waiting."""
    good: bool
    """Whether it is as good as the expert's, within the expert's own error."""
    played: bool = False
    """Whether it is the costly move itself."""
    reason: Reason


class Puzzle(Model):
    """A try ends with the first move that leaves no counter in hand, and is the answer that makes the same board."""

    board: BoardView
    question: Text
    answers: list[PuzzleAnswer] = Field(min_length=2)
    """Every way to end a try, with the expert's first."""


class CostlyMove(Model):
    index: int
    """The call, counted from 1."""
    board: BoardView
    """As it stood with that call in hand."""
    played: list[Move]
    better: list[Move]
    chance: float
    better_chance: float
    points: float
    """How much higher the expected score is after the better moves. 0 if they only raise the chance."""
    reason: Reason | None = None
    puzzle: Puzzle | None = None


class ParSplit(Model):
    """Points lost against par, or gained if negative. The three parts add up to `expert_score` less my score."""

    choices: int
    placed_for: int
    """By the moves that were made for me."""
    luck: int
    text: Text


class OutOfReach(Model):
    index: int
    """After this call's moves, no calls and no play could make a perfect score."""
    first: bool
    """Whether it is also proved that some could until then."""
    text: Text


class Review(Model):
    chances: list[float]
    """The chance of a perfect score after each call's moves."""
    costliest: list[CostlyMove]
    """Up to three, the worst first."""
    expert_score: int
    """The deal's par."""
    split: ParSplit | None = None
    """Null for a round that was not played to its end."""
    out_of_reach: OutOfReach | None = None
    """Only if the solver has proved it."""


class Solution(Model):
    verdict: Literal["yes", "no", "unknown"]
    """Whether this order can make a perfect score. "no" is proved; "unknown" means that time ran out."""
    moves: list[list[Move]]
    """With "yes", the moves for each call."""
