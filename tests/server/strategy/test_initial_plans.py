import pytest

from numerica_server.strategy.initial_plans import adapted, initial_plans
from numerica_server.strategy.memo import in_order, stack_order
from numerica_server.strategy.plans import Plan, trace_waits
from tests.support.boards import board
from tests.support.games import NUMERICA


@pytest.mark.parametrize("calls", [0, 15, 40])
def test_each_counter_gets_an_unfilled_slot_of_its_own(careless, rules, calls):
    start = careless(calls, calls)
    start = in_order(start, stack_order(start))
    for plan in initial_plans(start, 2):
        slots = b"".join(plan.columns)
        assert plan.board(rules) == start.holding(None)
        assert len(set(slots)) == len(slots)
        assert not any(map(plan.is_filled, slots))


def test_counters_that_are_shut_in_are_saved_for_later_stacks():
    plans = initial_plans(board("2 5 9 13 | 3 4 | 13 2 |"), 2)
    assert min(trace_waits(plan)[0] for plan in plans) == 0


def test_an_adapted_plan_keeps_the_assignments_that_still_hold():
    before = Plan.of([1, 0, 0, 0], [[17, 1], [4], [], []])
    after = adapted(before, board("5 2 | 9 | |", stacks="2 0 0 0"))
    assert after.board(NUMERICA) == board("5 2 | 9 | |", stacks="2 0 0 0")
    assert list(after.columns[0]) == [17, 40]
