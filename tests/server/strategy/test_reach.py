from collections import Counter

import pytest

from numerica_server.strategy.solver.reach import first_out_of_reach, within_reach
from tests.support.boards import board
from tests.support.games import NUMERICA
from tests.support.positions import TINY_ALIKE, TINY_MIXED, can_be_perfect, sloppy_round


def boards_of(rules, seed):
    return [start.play_all(made) for start, made in sloppy_round(rules, seed, slips=0.9)]


@pytest.mark.parametrize("rules", [TINY_ALIKE, TINY_MIXED], ids=repr)
@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 300), marks=pytest.mark.slow)], ids=len)
def test_it_agrees_with_trying_every_call_and_move(rules, seeds):
    verdicts = Counter()
    for seed in seeds:
        boards = boards_of(rules, seed)[5:]
        truth = ["yes" if can_be_perfect(each) else "no" for each in boards]
        assert list(map(within_reach, boards)) == truth
        assert first_out_of_reach(boards) == ((truth.index("no"), True) if "no" in truth else None)
        verdicts.update(truth)
    assert set(verdicts) == {"yes", "no"}


def test_a_knot_between_two_columns_is_proved():
    assert within_reach(board("5 5 9 | 5 5 12 | |")) == "no"
    assert within_reach(board("5 5 9 | 5 12 | |")) == "yes"


def test_a_search_that_runs_out_of_states_claims_nothing():
    assert within_reach(boards_of(NUMERICA, 1)[20], most_states=2) == "unknown"
