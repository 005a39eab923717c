"""Plans as arrays, for compiled code.

plan[slot]              what the counter assigned to the slot lies on (a slot or FLOOR), or UNASSIGNED
plan[END + column]      the slot of the column's last counter, or FLOOR
plan[HEIGHTS + stack]   how many counters the stack holds
"""

import numpy as np

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.feature_rows import FLOOR, NEVER
from numerica_server.strategy.slots import PLACES, SLOTS
from numerica_server.strategy.training.jit import Ints, jit

UNASSIGNED = FLOOR + 1
END, HEIGHTS, SIZE = SLOTS, SLOTS + 4, SLOTS + 8


def empty_plan(rules: RuleSet) -> Ints:
    return np.array([UNASSIGNED] * SLOTS + [FLOOR] * 4 + [rules.starters] * 4, np.int32)


@jit
def copy(source: Ints, target: Ints) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@jit
def is_filled(plan: Ints, slot: int) -> bool:
    return bool(plan[HEIGHTS + slot // PLACES] > slot % PLACES)


@jit
def is_next(plan: Ints, slot: int) -> bool:
    return bool(plan[HEIGHTS + slot // PLACES] == slot % PLACES)


@jit
def is_open(plan: Ints, slot: int) -> bool:
    return bool(plan[slot] == UNASSIGNED) and not is_filled(plan, slot)


@jit
def settle(plan: Ints) -> None:
    """Make every lift that keeps an assignment."""
    column = 0
    while column < 4:
        slot = plan[END + column]
        if slot != FLOOR and is_next(plan, slot):
            plan[HEIGHTS + slot // PLACES] += 1
            plan[END + column] = plan[slot]
            plan[slot] = UNASSIGNED
            column = 0
        else:
            column += 1


@jit
def place(plan: Ints, slot: int, column: int) -> None:
    plan[slot] = plan[END + column]
    plan[END + column] = slot
    settle(plan)


@jit
def trade(plan: Ints, first: int, second: int) -> None:
    plan[first], plan[second] = plan[second], plan[first]
    for index in range(HEIGHTS):
        slot = plan[index]
        plan[index] = second if slot == first else first if slot == second else slot
    settle(plan)


@jit
def trace_waits(plan: Ints, waits: Ints, scratch: Ints) -> int:
    """Play the plan out as if each open slot were called just when it is wanted. Return how many slots are lost.

    Each unfilled slot gets in `waits` a bit for each column that must be lifted from before it is filled, or NEVER.
    """
    ends, heights, by_column, by_stack = scratch[0], scratch[1], scratch[2], scratch[3]
    for index in range(4):
        ends[index], heights[index] = plan[END + index], plan[HEIGHTS + index]
        by_column[index], by_stack[index] = 1 << index, 0
    for slot in range(SLOTS):
        waits[slot] = NEVER
    moved = True
    while moved:
        moved = False
        for stack in range(4):
            slot, awaited = stack * PLACES + heights[stack], by_stack[stack]
            while slot < (stack + 1) * PLACES:
                if plan[slot] != UNASSIGNED:
                    if not (ends[0] == slot) | (ends[1] == slot) | (ends[2] == slot) | (ends[3] == slot):
                        break
                    column = 1 * (ends[1] == slot) + 2 * (ends[2] == slot) + 3 * (ends[3] == slot)
                    awaited |= by_column[column]
                    ends[column], by_column[column] = plan[slot], awaited
                    moved = True
                waits[slot] = awaited
                slot += 1
            heights[stack], by_stack[stack] = slot - stack * PLACES, awaited
    return int(SLOTS - heights[0] - heights[1] - heights[2] - heights[3])
