"""A turn is all the moves that a player makes during one call."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from numerica_protocol.board import COLUMN_INDEX, STACKS, Board, Move

MOST_TRIES = 40
MOST_SHAPES = 16


class Turn(NamedTuple):
    moves: tuple[Move, ...]
    boards: tuple[Board, ...]
    """Before each move, and then after the last."""

    @classmethod
    def of(cls, board: Board, moves: Sequence[Move] = ()) -> "Turn":
        turn = cls((), (board,))
        for move in moves:
            turn = turn.then(move)
        return turn

    def then(self, move: Move) -> "Turn":
        return Turn((*self.moves, move), (*self.boards, self.end.play(move)))

    def cut(self, moves: int) -> "Turn":
        return Turn(self.moves[:moves], self.boards[: moves + 1])

    @property
    def start(self) -> Board:
        return self.boards[0]

    @property
    def end(self) -> Board:
        return self.boards[-1]

    @property
    def number(self) -> int:
        """The called number, or 0 if no counter was in hand."""
        return self.start.hand or 0

    @property
    def to_placing(self) -> "Turn":
        """Without the lifts that follow the placing."""
        return self.cut(sum(board.hand is not None for board in self.boards))

    @property
    def column(self) -> int | None:
        """Where the called counter was put, unless on a stack."""
        return next((COLUMN_INDEX[target] for _, target in self.moves if target in COLUMN_INDEX), None)

    @property
    def covered(self) -> tuple[int, ...]:
        """The counters that the called one was put on, with the nearest last."""
        return () if self.column is None else self.to_placing.end.columns[self.column][:-1]

    def steps(self) -> Iterator[tuple[Board, Move]]:
        return zip(self.boards, self.moves, strict=False)


def shape(board: Board) -> Hashable:
    """The same for boards that differ only in which column, or which of two equal stacks, is which."""
    return tuple(sorted(board.columns)), tuple(sorted(map(board.to_come, range(len(STACKS))))), board.hand


def few_tries(board: Board) -> list[Turn]:
    """All the tries, or none if open lifts make too many to look into."""
    found = list(islice(tries(board), MOST_TRIES + 1))
    return found if len(found) <= MOST_TRIES and len({shape(turn.end) for turn in found}) <= MOST_SHAPES else []


def tries(board: Board) -> Iterator[Turn]:
    """Every way to get the counter out of the hand: any lifts, and then a placing. Those with fewest lifts come first.

    With no counter in hand they are the single lifts, and waiting, which the last call does not allow.
    """
    start = Turn.of(board)
    if board.hand is None:
        yield from [start] * bool(board.calls_left)
        yield from map(start.then, board.lifts())
        return
    pending, seen = deque([start]), {board}
    while pending:
        turn = pending.popleft()
        for after in map(turn.then, turn.end.legal_moves()):
            if after.end not in seen:
                seen.add(after.end)
                if after.end.hand is None:
                    yield after
                else:
                    pending.append(after)
