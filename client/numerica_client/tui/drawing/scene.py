"""A board, with whatever is to be pointed out on it."""

from typing import NamedTuple

from numerica_protocol.board import Board, Move, Target


class Scene(NamedTuple):
    board: Board
    live: bool = False
    """Whether it is mine to play on, so that keys and open moves are shown."""
    offered: tuple[Move, ...] = ()
    """The moves between which the player is asked to choose."""
    pointed: Move | None = None
    """The move of a hint, or the one just made in a replay."""
    placed_for_me: frozenset[tuple[int, int]] = frozenset()
    """Counters, by column and depth."""

    def points_at(self, target: Target) -> bool:
        return self.pointed is not None and self.pointed.target == target
