import pytest

from numerica_protocol.board import Board
from numerica_server.strategy import reasons
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.hint import hint, rival
from numerica_server.strategy.judge import Judge
from numerica_server.strategy.turns import shape
from tests.support.boards import board
from tests.support.games import CALCULATION, JUNIOR, NUMERICA, ZIGZAG
from tests.support.positions import sloppy_round


@pytest.mark.parametrize("rules", [NUMERICA, CALCULATION, JUNIOR, ZIGZAG], ids=repr)
def test_a_hint_is_set_against_a_move_that_really_differs(rules):
    for start, _ in list(sloppy_round(rules, 2))[3::9]:
        advice, expert = hint(start), Expert(rules)
        judge = Judge(expert, start, expert.study(start))
        assert advice.moves == judge.best.moves
        if (other := rival(judge)) is None:
            assert advice.reason.kind == "no_choice"
            continue
        assert shape(other.end) != shape(judge.turn.end)
        if simple := reasons.simple_reason(judge.turn, other):
            assert advice.reason == simple
        else:
            assert advice.reason.kind == ("judgement" if judge.is_costly(other.end) else "close")


def test_a_counter_with_no_real_choice_is_said_to_have_none():
    assert hint(Board.empty(NUMERICA).holding(1)).reason.text == "The 1 must go on a stack."
    assert hint(Board.empty(NUMERICA).holding(9)).reason.text == "The 9 is as well off in one column as in another."


def test_with_no_move_to_make_there_is_no_reason():
    advice = hint(board("9 | | |"))
    assert (advice.moves, advice.reason) == ([], None)
