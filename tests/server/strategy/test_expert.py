import pytest

from numerica_protocol.board import Board
from numerica_server.strategy.expert import Expert
from tests.support.boards import board, moves
from tests.support.games import NUMERICA


@pytest.mark.parametrize("calls_left", [25, 2, 1, 0])
def test_any_board_gets_legal_advice_that_places_the_hand(careless, rules, calls_left):
    held = careless(calls_left, rules.calls - calls_left)
    for start in {held, held.holding(None)}:
        opinion = Expert(rules).study(start, tries=2)
        after = start.play_all(opinion.moves)
        assert after.hand is None
        assert after.calls_left or after.finished
        assert 0 <= opinion.chance <= 1


def test_an_empty_board_is_likely_to_make_52(rules):
    opinion = Expert(rules).study(Board.empty(rules))
    assert opinion.moves == []
    assert 0.85 < opinion.chance < 1


def test_the_order_of_numericas_stacks_makes_no_difference():
    one, other = (
        Expert(NUMERICA).study(board("13 9 | 7 6 | 12 | 8", heights, 5)) for heights in ("4 1 0 0", "0 1 0 4")
    )
    assert one.chance == other.chance
    assert one.moves[:2] == moves("hand-s1 c2-s1")
    assert other.moves[:2] == moves("hand-s4 c2-s4")


def test_once_52_is_out_of_reach_it_says_so_and_plays_for_points():
    start = board("7 | 12 13 | 8 | 9", stacks="13 13 13 5", hand=11)
    opinion = Expert(NUMERICA).study(start)
    assert opinion.chance == 0
    assert opinion.moves == moves("hand-c2")


def test_it_does_not_shut_in_the_last_copy_of_a_number():
    start = board("9 | 10 | 13 | 11", stacks="13 13 13 6", hand=12)
    opinion = Expert(NUMERICA).study(start)
    assert opinion.moves == moves("hand-c3")
    assert opinion.chance > 0.9
