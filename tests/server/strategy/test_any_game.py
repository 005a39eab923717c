"""The bots, hints, review and solver in games that have no trained net."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.game_file import check_limits
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.bots import play_round, round_score, take_turn
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.review import review
from numerica_server.strategy.solver import solve
from tests.support.boards import moves
from tests.support.games import CALCULATION, JUNIOR, NUMERICA


@st.composite
def games(draw):
    numbers = draw(st.lists(st.integers(1, 13), min_size=1, max_size=8, unique=True))
    sequence = st.lists(st.sampled_from(numbers), min_size=1, unique=True).map(tuple) | st.permutations(numbers).map(
        tuple
    )
    sequences = draw(st.tuples(*[sequence] * 4) | sequence.map(lambda one: (one,) * 4))
    starters = draw(st.integers(0, min(2, *(len(each) - 1 for each in sequences))))
    firsts = {each[starters] for each in sequences} - {n for each in sequences for n in each[starters + 1 :]}
    must_stack = tuple(number for number in sorted(firsts) if draw(st.booleans()))
    check_limits("invented", sequences, starters, must_stack)
    return RuleSet("invented", sequences, starters, must_stack, letters=False).shared()


@settings(max_examples=30, deadline=None, derandomize=True)
@given(games(), st.integers(1, 1000))
@pytest.mark.slow
def test_any_game_within_the_limits_is_played_reviewed_and_solved(rules, deal):
    order, board, played = numbered_deal(rules, deal), Board.empty(rules), []
    ends = [list(play_round(level, rules, order, Random(deal)))[-1] for level in ("leaflet", "club", "expert")]
    assert all(end.finished for end in ends)
    for number in order:
        board = board.holding(number)
        hint = Expert(rules).study(board)
        assert board.play_all(hint.moves).hand is None
        assert 0 <= hint.chance <= 1
        played.append([(move, False) for move in leaflet_moves(board)])
        board = board.play_all(leaflet_moves(board))
    reviewed = review(rules, order, played, rules.perfect)
    assert len(reviewed.chances) == rules.calls
    assert reviewed.chances[-1] == (board.score == rules.perfect)
    if rules.perfect in (end.score for end in ends):
        assert solve(rules, order, 600).verdict == "yes"


def test_the_formula_beats_the_leaflet_at_both_its_levels():
    rules = replace(CALCULATION, game="untrained")
    leaflet, club, expert = (
        sum(round_score(level, rules, numbered_deal(rules, deal), Random(deal)) for deal in range(8))
        for level in ("leaflet", "club", "expert")
    )
    assert leaflet + 50 < min(club, expert)
    assert expert > 45 * 8


def test_the_formula_does_not_shut_in_the_last_copy_of_a_number():
    start = Board(JUNIOR, ((3,), (4,), (7,), (5,)), (7, 7, 7, 0), hand=6)
    opinion = Expert(JUNIOR).study(start)
    assert opinion.moves == moves("hand-c3")
    assert opinion.chance > 0.8


def test_a_game_that_is_out_of_reach_has_no_chance():
    opinion = Expert(JUNIOR).study(Board(JUNIOR, ((3, 4), (), (), ()), (7, 7, 7, 0), hand=6))
    assert opinion.chance == 0
    assert opinion.score < 25


@pytest.mark.parametrize("level", ["club", "expert"])
def test_a_memo_from_another_game_is_as_good_as_none(level):
    _, memo = take_turn(level, Board.empty(replace(NUMERICA, game="untrained")).holding(9), None, Random(1))
    start = Board.empty(JUNIOR).holding(5)
    assert take_turn(level, start, memo, Random(1)) == take_turn(level, start, None, Random(1))
