"""What can be read off a board, in any game."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from numerica_protocol.board import STACKS, Board
from numerica_protocol.rules import RuleSet


class Stuck(NamedTuple):
    """Counters of one number that lie on counters of another, which they need on the stacks first."""

    column: int
    upper: int
    uppers: int
    lower: int
    lowers: int


def still_wanted(board: Board) -> list[tuple[int, ...]]:
    return [board.to_come(stack) for stack in range(len(STACKS))]


def steps_until(board: Board, number: int) -> int:
    """How many other counters a stack must take, at the least, before one wants that number."""
    return min(wanted.index(number) for wanted in still_wanted(board) if number in wanted)


def blocks(board: Board, upper: int, lower: int) -> bool:
    """Whether `upper` shuts `lower` in by lying on it: every stack that still wants both wants `lower` first."""
    return (upper, lower) in _blocking_pairs(board.rules, board.stacks)


@lru_cache(maxsize=256)
def _blocking_pairs(rules: RuleSet, heights: tuple[int, ...]) -> frozenset[tuple[int, int]]:
    wanted = [sequence[height:] for sequence, height in zip(rules.sequences, heights, strict=True)]
    pairs = {(later, sooner) for each in wanted for place, later in enumerate(each) for sooner in each[:place]}
    return frozenset(pair for pair in pairs if pair[::-1] not in pairs)


def shut_in_by(board: Board, number: int, column: Sequence[int]) -> list[int]:
    """The counters of a column that the number would shut in, with the nearest first."""
    return [lower for lower in reversed(column) if blocks(board, number, lower)]


def free_in(board: Board, column: Sequence[int]) -> list[int]:
    """The counters of a column that nothing shuts in."""
    return [
        lower
        for depth, lower in enumerate(column)
        if not any(blocks(board, upper, lower) for upper in column[depth + 1 :])
    ]


def to_be_placed(board: Board) -> list[tuple[int, int]]:
    """Each number in the box that may need a column, and its copies there. The hardest to place comes first."""
    box = board.in_box()
    numbers = [number for number in box if number not in board.rules.must_stack]
    numbers.sort(key=lambda number: (len(shut_in_by(board, number, board.rules.numbers)), number), reverse=True)
    return [(number, box[number]) for number in numbers]


def apart(board: Board, column: Sequence[int]) -> tuple[int, ...]:
    """The most counters of a column, ending with its last, of which no two can be lifted to the same stack."""
    groups = [tuple(column[-1:])]
    for lower in reversed(column[:-1]):
        fitting = (group for group in groups if all(n == lower or blocks(board, n, lower) for n in group))
        groups += [longer for group in list(fitting) if (longer := (lower, *group)) not in groups]
    return max(groups, key=len)


def stuck(board: Board) -> Iterator[Stuck]:
    """Each proves that a column can never be emptied, whatever is called."""
    wanted = still_wanted(board)
    for index, column in enumerate(board.columns):
        for depth, upper in enumerate(column):
            uppers = column[depth:].count(upper)
            for lower in sorted(set(column[:depth]) - {upper}):
                lowers = column[:depth].count(lower)
                need_none = sum(upper in each and lower not in each[: each.index(upper)] for each in wanted)
                others = sum(lower in each for each in wanted) - lowers
                if uppers > need_none + others:
                    yield Stuck(index, upper, uppers, lower, lowers)
