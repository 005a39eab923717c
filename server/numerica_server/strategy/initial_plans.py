"""Finding assignments for a board that has none, such as a person's.

Single trades cannot undo assignments that wait on each other in a circle, so these must have none. They come from
playing the finish out by beam search, with the box supplying any of its counters on demand.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from numerica_protocol.board import Board
from numerica_server.strategy.plans import Plan
from numerica_server.strategy.slots import PLACES, number_slots, slot_heights, slot_numbers

BEAM = 16
OPEN_COST = (0, 1, 2, 4, 8)
"""What an open slot costs, by how many columns are not safe for it."""
BOX_COST = 3
"""Its cost going forwards, where a lift is always better: the counter in the box can be had at any time."""
LAG_COST = 0.5
"""Makes one stack lead. Were they built evenly, the box would be used up before a column could be dug out."""

Assignments = dict[tuple[int, int], int]
"""From a column and an index in it to a slot."""


class _Finish(NamedTuple):
    cost: float
    filled: tuple[int, ...]
    lifted: tuple[int, ...]
    box: tuple[int, ...]
    assignments: tuple[tuple[int, int, int], ...]


def initial_plans(board: Board, tries: int) -> list[Plan]:
    """The hand counts as still in the box. The same board always gets the same plans."""
    noise = Random(0)
    return [_completed(board, _Finishes(board, noise, backwards=turn != 1).best()) for turn in range(tries)]


def adapted(plan: Plan, board: Board) -> Plan:
    """A plan for the board that keeps what it can of a plan for another."""
    numbers, heights = slot_numbers(board.rules), slot_heights(board)
    kept = {
        (column, index): slot
        for column, (slots, counters) in enumerate(zip(plan.columns, board.columns, strict=True))
        for index, (slot, number) in enumerate(zip(slots, counters, strict=False))
        if numbers[slot] == number and heights[slot // PLACES] <= slot % PLACES
    }
    return _completed(board, kept)


def _completed(board: Board, assignments: Assignments) -> Plan:
    """Give the counters that have no assignment the latest slots that are left."""
    bare = Plan.of(slot_heights(board), [])
    for column, counters in enumerate(board.columns):
        for index, number in enumerate(counters):
            if (column, index) not in assignments:
                slots = number_slots(board.rules)[number]
                left = [slot for slot in slots if not bare.is_filled(slot) and slot not in assignments.values()]
                assignments[column, index] = max(left, key=lambda slot: (slot % PLACES, slot))
    columns = ([assignments[column, index] for index in range(len(pile))] for column, pile in enumerate(board.columns))
    return Plan.of(bare.heights, columns)


class _Finishes:
    """Backwards, the search sees which columns stay safe. Forwards, it gets further on a tight or spoiled board."""

    def __init__(self, board: Board, noise: Random, backwards: bool) -> None:
        self._board, self._noise, self._backwards = board, noise, backwards
        self._numbers = slot_numbers(board.rules)
        self._alike = board.rules.stacks_alike
        direction = -1 if backwards else 1
        self._stacks = range(4)[::direction]
        self._slots = [
            range(n * PLACES + height, (n + 1) * PLACES)[::direction] for n, height in enumerate(slot_heights(board))
        ]
        self._indices = [range(len(column))[::-direction] for column in board.columns]

    def best(self) -> Assignments:
        box: Counter[int] = self._board.holding(None).in_box()
        beam = [_Finish(0.0, (0,) * 4, (0,) * 4, tuple(box[number] for number in range(PLACES + 1)), ())]
        while steps := sorted((step for finish in beam for step in self._steps(finish)), reverse=True):
            beam = sorted({(step.filled, step.lifted): step for step in steps}.values())[:BEAM]
        return {(column, index): slot for column, index, slot in beam[0].assignments}

    def _steps(self, finish: _Finish) -> Iterator[_Finish]:
        so_far, filled, lifted, box, assignments = finish
        ends = [(n, indices[lifted[n]]) for n, indices in enumerate(self._indices) if lifted[n] < len(indices)]
        open_cost = OPEN_COST[len(ends)] if self._backwards else BOX_COST
        for stack, slot in self._next_slots(filled):
            number, further = self._numbers[slot], _plus(filled, stack, 1)
            cost = so_far + LAG_COST * self._stacks.index(stack) + self._noise.random()
            for column, index in ends:
                if self._board.columns[column][index] == number:
                    yield _Finish(cost, further, _plus(lifted, column, 1), box, (*assignments, (column, index, slot)))
            if box[number]:
                yield _Finish(cost + open_cost, further, lifted, _plus(box, number, -1), assignments)

    def _next_slots(self, filled: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Of stacks that are alike and level, only one: that keeps them sorted."""
        last = None
        for stack in self._stacks:
            if filled[stack] < len(self._slots[stack]):
                slot = self._slots[stack][filled[stack]]
                if not (self._alike and slot % PLACES == last):
                    yield stack, slot
                last = slot % PLACES


def _plus(values: tuple[int, ...], index: int, change: int) -> tuple[int, ...]:
    return (*values[:index], values[index] + change, *values[index + 1 :])
