from numerica_server.strategy.feature_rows import NEVER
from numerica_server.strategy.plans import Draft, Plan, trace_waits
from tests.support.boards import board, moves
from tests.support.games import CALCULATION, NUMERICA


def slot(stack, number):
    return (stack - 1) * 13 + number - 1


def test_a_plan_shows_the_numbers_of_its_slots():
    plan = Plan.of([1, 1, 1, 1], [[12, 14], [], [40], []])
    assert plan.board(CALCULATION) == board("13 4 | | 8 |", rules=CALCULATION)
    assert plan.different_columns() == [0, 1, 2]
    assert plan.open_slots(CALCULATION, 4) == [3, 35]


def test_a_counter_assigned_to_a_later_stack_is_held_back():
    plan, made = Plan.of([1, 0, 0, 0], [[slot(2, 2)], [slot(1, 3)], [], []]), []
    assert Draft(plan).carried_out() == plan
    after = Draft(plan, hand=slot(1, 4), column=3).traded(slot(1, 2), slot(2, 2)).carried_out(made)
    assert made == moves("c1-s1 c2-s1 hand-s1")
    assert after.board(NUMERICA) == board(stacks="4 0 0 0")


def test_a_slot_waits_for_the_columns_of_all_that_comes_before_it():
    lost, waits = trace_waits(Plan.of([0] * 4, [[slot(2, 5), slot(1, 9)], [slot(1, 3)], [slot(3, 2)], []]))
    assert lost == 0
    assert [waits[each] for each in (slot(1, 3), slot(1, 9), slot(2, 5), slot(3, 2))] == [0b10, 0b11, 0b11, 0b100]


def test_assignments_that_wait_in_a_circle_lose_their_slots_and_all_above():
    lost, waits = trace_waits(Plan.of([0] * 4, [[slot(1, 10), slot(2, 13)], [slot(2, 12), slot(1, 11)], [], []]))
    assert lost == 4 + 2
    assert waits[slot(1, 10)] == waits[slot(2, 12)] == NEVER
