"""Plans: boards on which each counter in a column is assigned to one slot of its number.

A assigned counter is lifted as soon as its slot is next, and not before, which is how a plan holds a lift back. A slot
that is neither filled nor assigned is *open*: a counter from the box will take it.

The expert makes hundreds of plans for a call, so they are bytes, which are quick to copy, change and compare.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import sub
from typing import NamedTuple

from numerica_protocol.board import COLUMNS, STACKS, Board, Move
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.feature_rows import FLOOR, NEVER
from numerica_server.strategy.slots import PLACES, SLOTS, equal_tails, number_slots, slot_numbers, trade_pairs

END = bytes([FLOOR])

_STACK = [slot // PLACES for slot in range(SLOTS)]
_PLACE = [slot % PLACES for slot in range(SLOTS)]
_BIT = [1 << slot for slot in range(SLOTS)] + [0]
_EARLIER = [(1 << slot) - (1 << slot - slot % PLACES) for slot in range(SLOTS)] + [-1]
_BYTE = [bytes([slot]) for slot in range(SLOTS)]
_new = tuple.__new__
"""Twice as fast as a named tuple's constructor."""


class Plan(NamedTuple):
    heights: bytes
    assignments: bytes
    """Each column's slots from its last counter to its first, and then FLOOR."""

    @classmethod
    def of(cls, heights: Iterable[int], columns: Iterable[Sequence[int]]) -> "Plan":
        return cls(bytes(heights), b"".join(bytes(reversed(column)) + END for column in columns))

    @property
    def columns(self) -> list[bytes]:
        """In the order of a board's: the last counter last."""
        return [pile[::-1] for pile in self.assignments.split(END)[:-1]]

    def board(self, rules: RuleSet) -> Board:
        numbers = slot_numbers(rules)
        columns = tuple(tuple(numbers[slot] for slot in column) for column in self.columns)
        unused = (PLACES - len(sequence) for sequence in rules.sequences)
        return Board(rules, columns, tuple(map(sub, self.heights, unused)))

    def different_columns(self) -> list[int]:
        """All but the second and later empty ones."""
        piles = self.assignments.split(END)
        return [column for column in range(4) if piles[column] or piles.index(b"") == column]

    def is_filled(self, slot: int) -> bool:
        return self.heights[_STACK[slot]] > _PLACE[slot]

    def open_slots(self, rules: RuleSet, number: int) -> list[int]:
        return [
            slot for slot in number_slots(rules)[number] if slot not in self.assignments and not self.is_filled(slot)
        ]

    def traded(self, first: int, second: int) -> "Plan":
        return _new(Plan, (self.heights, self.assignments.translate(_swap(first, second))))


class Draft(NamedTuple):
    """A turn under thought: a plan, the slot assigned to the hand, and the column for the hand if it must wait."""

    plan: Plan
    hand: int | None = None
    column: int = 0

    def traded(self, first: int, second: int) -> "Draft":
        plan, hand, column = self
        hand = second if hand == first else first if hand == second else hand
        return _new(Draft, (plan.traded(first, second), hand, column))

    def trades(self, rules: RuleSet) -> list[tuple[int, int]]:
        plan, taken = self.plan, {*self.plan.assignments, self.hand}
        pairs = _unfilled_pairs(rules, plan.heights)
        return [(first, second) for first, second in pairs if first in taken or second in taken]

    def tail_trades(self, rules: RuleSet) -> list["Draft"]:
        """Two stacks trade all their slots from some place up. Single trades get there only by way of worse plans."""
        plan, hand, column = self
        unfilled = [tails for tails in equal_tails(rules) if not any(plan.is_filled(tail[0]) for tail in tails)]
        swaps = [bytes.maketrans(bytes([*ours, *theirs]), bytes([*theirs, *ours])) for ours, theirs in unfilled]
        return [
            Draft(Plan(plan.heights, plan.assignments.translate(swap)), None if hand is None else swap[hand], column)
            for swap in swaps
        ]

    def carried_out(self, moves: list[Move] | None = None) -> Plan:
        """The plan after the turn. The moves that make it are added to `moves`."""
        (heights, assignments), hand, column = self
        piles = assignments.split(END)
        heights = _lift_assigned(heights, piles, moves)
        if hand is not None:
            stack = _STACK[hand]
            fits = heights[stack] == _PLACE[hand]
            if moves is not None:
                moves.append(Move("hand", STACKS[stack] if fits else COLUMNS[column]))
            if fits:
                heights = _lift_assigned(_raised(heights, stack), piles, moves)
            else:
                piles[column] = _BYTE[hand] + piles[column]
        return _new(Plan, (heights, END.join(piles)))


def _lift_assigned(heights: bytes, piles: list[bytes], moves: list[Move] | None) -> bytes:
    while True:
        for pile in piles:
            if pile and heights[_STACK[pile[0]]] == _PLACE[pile[0]]:
                break
        else:
            return heights
        column, stack = piles.index(pile), _STACK[pile[0]]
        piles[column], heights = pile[1:], _raised(heights, stack)
        if moves is not None:
            moves.append(Move(COLUMNS[column], STACKS[stack]))


def _raised(heights: bytes, stack: int) -> bytes:
    return heights[:stack] + _BYTE[heights[stack] + 1] + heights[stack + 1 :]


@cache
def _swap(first: int, second: int) -> bytes:
    return bytes.maketrans(bytes([first, second]), bytes([second, first]))


def _unfilled_pairs(rules: RuleSet, heights: bytes) -> list[tuple[int, int]]:
    return [
        (first, second)
        for first, second in trade_pairs(rules)
        if heights[_STACK[first]] <= _PLACE[first] and heights[_STACK[second]] <= _PLACE[second]
    ]


def trace_waits(plan: Plan) -> tuple[int, bytearray]:
    """Play the plan out as if each open slot were called just when it is wanted.

    Return how many slots are lost, and for each assigned slot a bit for each column that must be lifted from before
    it is filled. Of the lost slots of a stack, the first is marked NEVER.
    """
    assignments, waits, by_stack = plan.assignments, bytearray(SLOTS), [0, 0, 0, 0]
    pending = sum(map(_BIT.__getitem__, assignments))
    second = assignments.index(FLOOR) + 1
    third = assignments.index(FLOOR, second) + 1
    ends, by_column = [0, second, third, assignments.index(FLOOR, third) + 1], [1, 2, 4, 8]
    before = 0
    while pending and pending != before:
        before = pending
        for column in 0, 1, 2, 3:
            end = ends[column]
            slot = assignments[end]
            while pending and not pending & _EARLIER[slot]:
                stack = _STACK[slot]
                waits[slot] = by_stack[stack] = by_column[column] = by_stack[stack] | by_column[column]
                pending ^= _BIT[slot]
                ends[column] = end = end + 1
                slot = assignments[end]
    return _mark_lost(pending, waits), waits


def _mark_lost(pending: int, waits: bytearray) -> int:
    lost = 0
    while pending:
        slot = (pending & -pending).bit_length() - 1
        waits[slot] = NEVER
        lost += PLACES - _PLACE[slot]
        pending &= -1 << slot + PLACES - _PLACE[slot]
    return lost
