"""Could this deal have made a perfect score? The solver knows the whole order.

It searches the order in which the counters reach the stacks. Lifting early never hurts once that order is fixed, so
the moves follow from it. A beam search runs forwards and backwards by turns, twice as wide each time; one that never
had to drop a state has tried everything, and proves "no".
"""

import time
from collections.abc import Callable, Sequence

from numerica_protocol.board import COLUMNS, STACKS, Board, Move
from numerica_protocol.deals import set_fault
from numerica_protocol.errors import Refusal
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import Solution
from numerica_server.strategy.solver.beam import Step, beam_search
from numerica_server.strategy.solver.directions import Backwards, Forwards

FIRST_WIDTH = 16
WIDEST = 100_000
"""Bounds the memory, however long the time."""


def solve(
    rules: RuleSet, order: Sequence[int], seconds: float, clock: Callable[[], float] = time.monotonic
) -> Solution:
    if fault := set_fault(rules, order):
        raise Refusal("bad_message", fault)
    deadline = clock() + seconds
    directions = Forwards(rules, order), Backwards(rules, order)
    width = FIRST_WIDTH
    while width <= WIDEST and clock() < deadline:
        for direction in directions:
            steps, exhaustive = beam_search(direction, width, lambda: clock() >= deadline)
            if steps:
                return Solution(verdict="yes", moves=_replayed(rules, order, steps))
            if exhaustive:
                return Solution(verdict="no", moves=[])
        width *= 2
    return Solution(verdict="unknown", moves=[])


def _replayed(rules: RuleSet, order: Sequence[int], steps: list[Step]) -> list[list[Move]]:
    """The moves for each call, every one of which the rules have accepted."""
    moves: list[list[Move]] = [[] for _ in order]
    now = 0
    for call, stack, column in steps:
        now = max(now, call)
        if column is None:
            moves[call].append(Move("hand", STACKS[stack]))
        else:
            moves[call].append(Move("hand", COLUMNS[column]))
            moves[now].append(Move(COLUMNS[column], STACKS[stack]))
    board = Board.empty(rules)
    for number, turn in zip(order, moves, strict=True):
        board = board.holding(number).play_all(turn)
    if board.score != rules.perfect:
        raise AssertionError(f"the solver's line makes {board.score}")
    return moves
