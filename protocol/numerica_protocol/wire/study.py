"""What the expert says: about one board, about a round that was played, and about a deal."""

from typing import Literal, get_args

from numerica_protocol.board import Move
from numerica_protocol.wire.parts import BoardView, Model

Level = Literal["leaflet", "club", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Advice(Model):
    moves: list[Move]
    """All that the expert would do before the next call, in order. Empty if it would wait."""
    chance: float
    """The chance of a perfect score after those moves, 0 to 1."""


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
    """How much higher the expected score is after the better moves."""


class Review(Model):
    chances: list[float]
    """The chance of a perfect score after each call's moves."""
    costliest: list[CostlyMove]
    """Up to three, the worst first."""
    expert_score: int


class Solution(Model):
    verdict: Literal["yes", "no", "unknown"]
    """Whether this order can make a perfect score. "no" is proved; "unknown" means that time ran out."""
    moves: list[list[Move]]
    """With "yes", the moves for each call."""
