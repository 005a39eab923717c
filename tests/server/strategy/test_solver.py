from functools import cache
from itertools import count
from random import Random

import pytest

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.errors import Refusal
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.solver import solve
from numerica_server.strategy.solver.beam import beam_search
from numerica_server.strategy.solver.directions import Backwards, Forwards
from tests.support.games import CALCULATION, NUMERICA

SMALL = RuleSet("numerica", ((1, 2, 3, 4, 5, 6, 7), (6, 3), (), ()), starters=0, must_stack=(1,), letters=False)


def no_hurry():
    return 0


def test_yes_comes_with_a_line_that_makes_52(rules):
    order, board = numbered_deal(rules, 7), Board.empty(rules)
    solution = solve(rules, order, 1, no_hurry)
    for number, moves in zip(order, solution.moves, strict=True):
        board = board.holding(number).play_all(moves)
        assert board.hand is None
    assert (solution.verdict, board.score) == ("yes", 52)


def test_no_is_proved():
    assert solve(SMALL, [2, 3, 3, 4, 5, 6, 6, 7, 1], 1, no_hurry).verdict == "no"


def test_it_gives_up_when_the_time_is_over():
    solution = solve(CALCULATION, CALCULATION.box, 200, clock=count().__next__)
    assert (solution.verdict, solution.moves) == ("unknown", [])


def test_an_order_that_is_not_one_box_is_refused():
    with pytest.raises(Refusal, match="51 counters in all"):
        solve(NUMERICA, NUMERICA.box[1:], 1)


@cache
def can_finish(board, to_call):
    """By trying every legal move."""
    if board.hand is None and to_call:
        return can_finish(board.holding(to_call[0]), to_call[1:])
    afters = (after._replace(columns=tuple(sorted(after.columns))) for after in map(board.play, board.legal_moves()))
    return board.score == len(SMALL.box) or any(can_finish(after, to_call) for after in afters)


def test_both_exhaustive_searches_agree_with_trying_every_move():
    random, verdicts = Random(1), []
    for _ in range(6):
        order = (*sorted(SMALL.box[1:], key=lambda number: random.gauss(number, 1)), 1)
        verdicts.append(can_finish(Board.empty(SMALL), order))
        for way in Forwards, Backwards:
            steps, exhaustive = beam_search(way(SMALL, order), 10**6, no_hurry)
            assert (bool(steps), exhaustive) == (verdicts[-1], True)
    assert set(verdicts) == {True, False}


def test_a_search_that_dropped_a_state_proves_nothing():
    assert beam_search(Forwards(CALCULATION, CALCULATION.box), 1, no_hurry) == ([], False)
