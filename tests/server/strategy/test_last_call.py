from functools import cache

import pytest

from numerica_server.strategy.last_call import best_finish
from tests.support.boards import board, moves


@cache
def highest(start):
    return max((highest(start.play(move)) for move in start.legal_moves()), default=start.score)


@pytest.mark.parametrize("seed", range(8))
def test_no_other_play_of_the_last_call_scores_more(careless, rules, seed):
    start = careless(seed, rules.calls - 1)
    end = start.play_all(best_finish(start))
    assert end.finished
    assert end.score == highest(start)


def test_the_hand_waits_while_a_column_takes_its_place():
    start = board("13 11 12 | 13 13 | |", stacks="12 11 10 13", hand=12)
    made = best_finish(start)
    assert start.play_all(made).score == 52
    assert moves("hand-s2")[0] not in made
