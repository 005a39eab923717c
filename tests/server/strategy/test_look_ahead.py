"""What the expert does beyond its plain search."""

from itertools import permutations

import pytest

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_server.strategy.evaluator import Evaluator, model_for, shortlist
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.look_ahead import look_ahead, replies
from numerica_server.strategy.plans import Draft, Plan
from numerica_server.strategy.search import openings
from numerica_server.strategy.slots import equal_tails
from numerica_server.strategy.training.playing_on import play_on
from tests.support.boards import board
from tests.support.games import CALCULATION, NUMERICA

EVALUATOR = Evaluator(NUMERICA, model_for(NUMERICA))


def after(calls, rules=NUMERICA):
    expert, played, memo = Expert(rules), Board.empty(rules), None
    for number in numbered_deal(rules, 1)[:calls]:
        moves, _, _, memo = expert.turn(played.holding(number), memo)
        played = played.holding(number).play_all(moves)
    return played, memo.plan


def test_replies_are_weighted_by_what_is_in_the_box(rules):
    played, plan = after(12, rules)
    found = replies(Evaluator(rules, model_for(rules)), plan, 1)
    assert {number: round(chance * played.calls_left) for number, (chance, _) in found.items()} == played.in_box()
    assert all(reply.plan.board(rules).calls_left == played.calls_left - 1 for _, reply in found.values())


def test_looking_ahead_overrules_a_first_impression():
    """A 12 on the 11 shuts in the last 11."""
    plan = Plan.of([13, 13, 13, 6], [[47], [48], [51], [49]])
    assert plan.board(NUMERICA) == board("9 | 10 | 13 | 11", stacks="13 13 13 6")
    options = [EVALUATOR.value(shortlist([draft], set()))[0] for draft in openings(NUMERICA, plan, 12)]
    misjudged = [options[column]._replace(win=0.5, lost=0) for column in (3, 2)]
    assert look_ahead(EVALUATOR, misjudged).draft.column == 2


def test_a_tail_trade_is_another_plan_of_the_same_board():
    _, plan = after(20)
    traded = {draft.plan for draft in Draft(plan).tail_trades(NUMERICA)}
    assert len(traded) > 5
    assert {each.board(NUMERICA) for each in traded} == {plan.board(NUMERICA)}
    assert equal_tails(CALCULATION) == ()


def test_luck_comes_to_nothing_over_all_orders_of_the_box():
    start = board("9 | 10 | 7 | 11", stacks="13 13 13 5")
    hint = Expert(NUMERICA).study(start)
    outcomes = [play_on(EVALUATOR, start, hint, order) for order in permutations(start.in_box())]
    assert 0 < sum(outcome.won for outcome in outcomes) < len(outcomes) == 24
    assert max(abs(outcome.luck) for outcome in outcomes) > 0.1
    assert sum(outcome.luck for outcome in outcomes) == pytest.approx(0, abs=1e-6)
