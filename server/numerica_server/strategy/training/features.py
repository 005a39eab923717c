"""The rows of a plan, for compiled code.

Each feature has a fixed cell, which holds row * 8 + group (a column, or BOARD). Plans that are alike thus differ in
few cells, and the sums of one follow cheaply from those of the other.
"""

import numpy as np

from numerica_server.strategy import feature_rows as rows
from numerica_server.strategy.feature_rows import DEEPEST, FLOOR, LONGEST, LOST, NEVER, PAIRS
from numerica_server.strategy.neural_net import Floats
from numerica_server.strategy.slots import PLACES, SLOTS
from numerica_server.strategy.training.jit import Ints, jit
from numerica_server.strategy.training.plans import END, HEIGHTS, UNASSIGNED

WIDTH = 96
"""Of the embedding. As a constant it lets the compiler unroll the loops over a row."""
BOARD, GROUPS = 4, 5
PER_SLOT = 1 + PAIRS
BY_NUMBER = SLOTS * PER_SLOT
BY_STACK = BY_NUMBER + PLACES
BY_COLUMN = BY_STACK + 4 * 5
TOTALS = BY_COLUMN + 4
CELLS = TOTALS + 2

SAFE = np.array(rows.SAFE, np.int32)
# A byte for each column, so that one addition counts for all four.
SAFE_BYTES = np.array([sum((~waits >> n & 1) << 8 * n for n in range(4)) for waits in range(NEVER + 1)], np.int32)


@jit
def describe(plan: Ints, waits: Ints, numbers: Ints, cells: Ints) -> None:
    """Fill the cells. `numbers` gives the number of each slot, less one."""
    for cell in range(BY_NUMBER):
        cells[cell] = 0
    for number in range(PLACES):
        cells[BY_NUMBER + number] = (rows.CHOICE + number * 3**4) * 8 + BOARD
    calls = lost = 0
    for stack in range(4):
        height, safe_slots, digit = plan[HEIGHTS + stack], 0, 3**stack * 8
        for slot in range(stack * PLACES + height, (stack + 1) * PLACES):
            safe = SAFE[waits[slot]]
            safe_slots += SAFE_BYTES[waits[slot]]
            lost += safe == LOST
            unassigned = 1 * (plan[slot] == UNASSIGNED)
            calls += unassigned
            cells[slot * PER_SLOT] = unassigned * ((rows.OPEN + slot * 6 + safe) * 8 + BOARD)
            cells[BY_NUMBER + numbers[slot]] += unassigned * digit * (1 + ((safe < 2) | (safe == LOST)))
        here = stack * (PLACES + 1) + height
        cells[BY_STACK + stack * 5 + BOARD] = (rows.HEIGHT + here) * 8 + BOARD
        for column in range(4):
            cells[BY_STACK + stack * 5 + column] = (rows.LIMIT + here + (safe_slots >> 8 * column & 255)) * 8 + column
    cells[TOTALS], cells[TOTALS + 1] = (rows.CALLS + calls) * 8 + BOARD, (rows.LOSS + lost) * 8 + BOARD
    for column in range(4):
        _describe_column(plan, waits, column, cells)


@jit
def _describe_column(plan: Ints, waits: Ints, column: int, cells: Ints) -> None:
    slot, depth = plan[END + column], 0
    while slot != FLOOR:
        cell, below = slot * PER_SLOT, plan[slot]
        cells[cell] = (rows.DEPTH + (slot * (DEEPEST + 1) + min(depth, DEEPEST)) * 6 + SAFE[waits[slot]]) * 8 + column
        cells[cell + 1] = (rows.LIES_ON + slot * (SLOTS + 1) + below) * 8 + column
        for pair in range(2, PER_SLOT):
            if below == FLOOR or plan[below] == FLOOR:
                break
            below = plan[below]
            cells[cell + pair] = (rows.OVER + slot * SLOTS + below) * 8 + column
        slot, depth = plan[slot], depth + 1
    cells[BY_COLUMN + column] = (rows.LENGTH + min(depth, LONGEST)) * 8 + column


@jit
def add(total: Floats, addend: Floats) -> None:
    for unit in range(WIDTH):
        total[unit] += addend[unit]


@jit
def _subtract(total: Floats, subtrahend: Floats) -> None:
    for unit in range(WIDTH):
        total[unit] -= subtrahend[unit]


@jit
def pack(cells: Ints) -> int:
    """Move the cells that are not blank to the front, and count them."""
    count = 0
    for cell in cells:
        cells[count] = cell
        count += cell != 0
    return count


@jit
def update(embedding: Floats, cells: Ints, summed: Ints, sums: Floats, changes: Ints) -> None:
    """Turn `sums`, which are those of the cells `summed`, into those of `cells`. `changes` is scratch space."""
    # Listing the changes without a branch lets the processor fetch many rows at once.
    count = 0
    for cell in range(CELLS):
        changes[count] = cell
        count += summed[cell] != cells[cell]
    for cell in changes[:count]:
        old, new = summed[cell], cells[cell]
        summed[cell] = new
        _subtract(sums[old & 7], embedding[old >> 3])
        add(sums[new & 7], embedding[new >> 3])


@jit
def pool(sums: Floats, pooled: Floats) -> None:
    zero = np.float32(0)
    for unit in range(WIDTH):
        board = sums[BOARD, unit]
        pooled[unit] = (max(board + sums[0, unit], zero) + max(board + sums[1, unit], zero)) + (
            max(board + sums[2, unit], zero) + max(board + sums[3, unit], zero)
        )
