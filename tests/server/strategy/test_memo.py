import pytest

from numerica_server.strategy.memo import Memo, carry_out, stack_order
from numerica_server.strategy.plans import Draft, Plan
from tests.support.boards import board, moves
from tests.support.games import CALCULATION

BOARD = board("3 | | |", stacks="0 1 2 0")
MEMO = Memo(stack_order(BOARD), Plan.of([2, 1, 0, 0], [[2], [], [], []]))
DATA = bytes(MEMO)


def test_a_memo_fits_its_own_board_and_no_other():
    assert Memo.read(DATA) == MEMO
    assert MEMO.fits(BOARD.holding(7))
    assert not MEMO.fits(board("4 | | |", stacks="0 1 2 0"))
    assert not MEMO.fits(board("3 | | |", stacks="2 1 0 0"))
    assert not MEMO.fits(BOARD._replace(rules=CALCULATION))


def test_moves_go_to_the_real_stacks():
    assert carry_out(Draft(MEMO.plan, hand=14), MEMO.order)[0] == moves("c1-s3 hand-s2")


@pytest.mark.parametrize(
    "data",
    [None, b"", b"\x02" + DATA[1:], DATA[:-1], DATA[:6], *(DATA[:9] + bytes([n]) + DATA[9:] for n in (0, 2, 99))],
)
def test_a_memo_that_is_damaged_or_of_another_version_is_dropped(data):
    assert Memo.read(data) is None
