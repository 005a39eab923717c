"""Finding assignments for a board that has none, such as a person's.

Single trades cannot undo assignments that wait on each other in a circle, so these must have none. They come from
playing the finish out by beam search, with the box supplying any of its counters on demand.
"""

from collections import Counter
from collections.abc import Iterator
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


_ONE = [1 << 8 * (3 - index) for index in range(4)]
"""Four counts are kept as the bytes of one integer, which is much quicker to change and compare than a tuple."""


class _Finish(NamedTuple):
    cost: float
    filled: int
    lifted: int
    box: bytes
    assignments: tuple[tuple[int, int, int], ...]


_Step = tuple[float, int, int, int, int, tuple[int, int] | None]
"""Cost, filled and lifted; which finish it extends; the slot; and its counter's column and index, if it has any."""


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
        self._ends: dict[int, tuple[dict[int, list[tuple[int, int]]], int]] = {}
        self._next: dict[int, list[tuple[int, int, int, float]]] = {}

    def best(self) -> Assignments:
        box: Counter[int] = self._board.holding(None).in_box()
        beam = [_Finish(0.0, 0, 0, bytes(box[number] for number in range(PLACES + 1)), ())]
        while steps := self._steps(beam):
            beam = self._cheapest(beam, steps)
        return {(column, index): slot for column, index, slot in beam[0].assignments}

    def _steps(self, beam: list[_Finish]) -> list[_Step]:
        steps: list[_Step] = []
        noise = self._noise.random
        for parent, (so_far, filled, lifted, box, _) in enumerate(beam):
            if lifted not in self._ends:
                self._ends[lifted] = self._column_ends(lifted)
            if filled not in self._next:
                self._next[filled] = list(self._next_slots(filled))
            ends, open_cost = self._ends[lifted]
            for slot, number, further, lag in self._next[filled]:
                cost = so_far + lag + noise()
                if number in ends:
                    for counter in ends[number]:
                        steps.append((cost, further, lifted + _ONE[counter[0]], parent, slot, counter))
                if box[number]:
                    steps.append((cost + open_cost, further, lifted, parent, slot, None))
        return steps

    def _cheapest(self, beam: list[_Finish], steps: list[_Step]) -> list[_Finish]:
        """One for each state. Most steps are dropped, so only these are made into finishes."""
        kept: dict[tuple[int, int], _Finish] = {}
        for cost, filled, lifted, parent, slot, counter in sorted(steps):
            if (filled, lifted) not in kept:
                _, _, _, box, assignments = beam[parent]
                if counter:
                    assignments += ((*counter, slot),)
                else:
                    number = self._numbers[slot]
                    box = box[:number] + bytes([box[number] - 1]) + box[number + 1 :]
                kept[filled, lifted] = _Finish(cost, filled, lifted, box, assignments)
                if len(kept) == BEAM:
                    break
        return list(kept.values())

    def _column_ends(self, lifted: int) -> tuple[dict[int, list[tuple[int, int]]], int]:
        """The counters that are next in their columns, by number, and what an open slot costs beside them."""
        ends: dict[int, list[tuple[int, int]]] = {}
        for column, (indices, taken) in enumerate(zip(self._indices, lifted.to_bytes(4), strict=True)):
            if taken < len(indices):
                ends.setdefault(self._board.columns[column][indices[taken]], []).append((column, indices[taken]))
        return ends, OPEN_COST[sum(map(len, ends.values()))] if self._backwards else BOX_COST

    def _next_slots(self, filled: int) -> Iterator[tuple[int, int, int, float]]:
        """Each with its number, `filled` after it, and its cost. Of stacks that are alike and level, only one."""
        last, counts = None, filled.to_bytes(4)
        for lag, stack in enumerate(self._stacks):
            if counts[stack] < len(self._slots[stack]):
                slot = self._slots[stack][counts[stack]]
                if not (self._alike and slot % PLACES == last):
                    yield slot, self._numbers[slot], filled + _ONE[stack], LAG_COST * lag
                last = slot % PLACES
