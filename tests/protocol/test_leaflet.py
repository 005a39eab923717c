import pytest

from numerica_protocol.leaflet import leaflet_moves
from tests.support.boards import board, moves
from tests.support.games import CALCULATION


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        pytest.param(board("12 | 8 | 7 |", hand=7), "hand-c3", id="the nearest that is at least as large"),
        pytest.param(board("3 | 9 | 9 |", hand=7), "hand-c2", id="leftmost on ties"),
        pytest.param(board("3 | | 5 |", hand=7), "hand-c2", id="else an empty column"),
        pytest.param(board("3 | 6 | 5 | 6", hand=7), "hand-c2", id="else the largest"),
        pytest.param(board("4 2 | | |", stacks="1 0 0 0", hand=3), "c1-s1 hand-s1 c1-s1", id="lifts before and after"),
        pytest.param(
            board("13 | 10 | 12 |", hand=5, rules=CALCULATION), "hand-c2", id="larger is later in Calculation"
        ),
    ],
)
def test_the_leaflets_advice(position, expected):
    assert leaflet_moves(position) == moves(expected)


def test_after_the_last_call_the_lifts_are_the_best_ones_and_not_the_leftmost():
    position = board("10 13 13 11 | 12 12 11 | |", stacks="13 13 10 9")
    assert position.calls_left == 0
    assert leaflet_moves(position) == moves("c2-s3 c2-s3")
