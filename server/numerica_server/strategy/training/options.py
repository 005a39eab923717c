"""The plans that self-play chooses among, listed and embedded for many boards at once by compiled code."""

from typing import NamedTuple

import numpy as np

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.feature_rows import FLOOR
from numerica_server.strategy.neural_net import Floats
from numerica_server.strategy.slots import SLOTS, number_slots, slot_numbers, trade_pairs
from numerica_server.strategy.training.features import CELLS, GROUPS, WIDTH, describe, pool, update
from numerica_server.strategy.training.jit import Ints, aligned_zeros, jit
from numerica_server.strategy.training.plans import (
    END,
    SIZE,
    UNASSIGNED,
    copy,
    is_filled,
    is_next,
    is_open,
    place,
    trace_waits,
    trade,
)

MOST = 78
"""The most options of one board: every trade."""


class Tables(NamedTuple):
    """The rules, indexed by slot or by number less one."""

    numbers: Ints
    slots: Ints
    must_stack: Ints
    trades: Ints

    @classmethod
    def of(cls, rules: RuleSet) -> "Tables":
        numbers = [number - 1 for number in slot_numbers(rules)]
        must_stack = [number in rules.must_stack for number in rules.numbers]
        tables = numbers, list(number_slots(rules).values()), must_stack, trade_pairs(rules)
        return cls(*(np.array(table, np.int32) for table in tables))


class Options(NamedTuple):
    """Those of board b are at starts[b]:starts[b + 1]. All of them lose equally few slots: lost[b]."""

    starts: Ints
    lost: Ints
    plans: Ints
    pooled: Floats
    summed: Ints
    sums: Floats
    waits: Ints
    cells: Ints
    changes: Ints
    scratch: Ints

    @classmethod
    def room_for(cls, boards: int) -> "Options":
        return cls(
            starts=np.zeros(boards + 1, np.int32),
            lost=np.zeros(boards, np.int32),
            plans=np.zeros((boards * MOST, SIZE), np.int32),
            pooled=aligned_zeros(boards * MOST, WIDTH),
            summed=np.zeros((boards, CELLS), np.int32),
            sums=aligned_zeros(boards, GROUPS, WIDTH),
            waits=np.zeros((MOST, SLOTS), np.int32),
            cells=np.zeros(CELLS, np.int32),
            changes=np.zeros(CELLS, np.int32),
            scratch=np.zeros((4, 4), np.int32),
        )


@jit
def list_placings(embedding: Floats, tables: Tables, plans: Ints, calls: Ints, options: Options) -> None:
    """Each way to assignment and place each board's call, which is a number less one, or -1 to sit out."""
    for board in range(len(plans)):
        found = options.plans[options.starts[board] :]
        count = _placings(tables, plans[board], calls[board], found) if calls[board] >= 0 else 0
        _keep_best(embedding, tables, options, board, count, SLOTS)


@jit
def _placings(tables: Tables, plan: Ints, number: int, found: Ints) -> int:
    count = 0
    for slot in tables.slots[number]:
        if not is_open(plan, slot):
            continue
        empty_tried = False
        for column in range(1 if is_next(plan, slot) else 4):
            empty = plan[END + column] == FLOOR
            if not (empty and empty_tried):
                copy(plan, found[count])
                place(found[count], slot, column)
                count += 1
            empty_tried |= empty
        # Starting Numerica's stacks from the left teaches the net to build them in that order, as hints expect.
        if tables.must_stack[number]:
            break
    return count


@jit
def list_trades(embedding: Floats, tables: Tables, plans: Ints, tries: Ints, order: Ints, options: Options) -> None:
    """For each board, the first `tries` possible trades of `order`, less those that lose more slots."""
    for board in range(len(plans)):
        plan, found, count = plans[board], options.plans[options.starts[board] :], 0
        for index in order:
            if count == tries[board]:
                break
            first, second = tables.trades[index, 0], tables.trades[index, 1]
            if is_filled(plan, first) or is_filled(plan, second) or plan[first] == plan[second] == UNASSIGNED:
                continue
            copy(plan, found[count])
            trade(found[count], first, second)
            count += 1
        _keep_best(embedding, tables, options, board, count, options.lost[board])


@jit
def _keep_best(embedding: Floats, tables: Tables, options: Options, board: int, count: int, fewest: int) -> None:
    start, kept = options.starts[board], 0
    for index in range(start, start + count):
        lost = trace_waits(options.plans[index], options.waits[kept], options.scratch)
        if lost < fewest:
            copy(options.waits[kept], options.waits[0])
            fewest, kept = lost, 0
        if lost == fewest:
            copy(options.plans[index], options.plans[start + kept])
            kept += 1
    for index in range(kept):
        describe(options.plans[start + index], options.waits[index], tables.numbers, options.cells)
        update(embedding, options.cells, options.summed[board], options.sums[board], options.changes)
        pool(options.sums[board], options.pooled[start + index])
    options.starts[board + 1], options.lost[board] = start + kept, fewest


@jit
def adopt_best(options: Options, values: Floats, plans: Ints, best: Floats) -> None:
    """Give each board its best option, if that is worth more than the values in `best`."""
    for board in range(len(plans)):
        for index in range(options.starts[board], options.starts[board + 1]):
            if values[index, 0] + values[index, 1] > best[board, 0] + best[board, 1]:
                best[board, 0], best[board, 1] = values[index, 0], values[index, 1]
                copy(options.plans[index], plans[board])
