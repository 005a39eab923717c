import sys
from random import Random

import pytest

from numerica_protocol.board import Board
from tests.support.games import CALCULATION, NUMERICA

# The training kernels run as plain Python here: compiling takes longer than the tests, and would check no bounds.
sys.modules.setdefault("numba", None)


@pytest.fixture(params=[NUMERICA, CALCULATION], ids=repr)
def rules(request):
    return request.param


@pytest.fixture
def careless(rules):
    """A board after so many calls of legal moves at random, with the next call in hand if there is one."""

    def make(seed, calls):
        random, board = Random(seed), Board.empty(rules)
        order = random.sample(rules.box, rules.calls)
        for number in order[:calls]:
            board = board.holding(number)
            while board.hand:
                board = board.play(random.choice(board.stackings("hand") * 5 + board.legal_moves()))
        return board.holding(order[calls]) if calls < rules.calls else board

    return make
