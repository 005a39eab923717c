from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerica_protocol.board import Board
from numerica_protocol.lifting import lift_all, play_out
from tests.support.boards import LEAFLET_EXAMPLE, board, moves
from tests.support.games import CALCULATION, NUMERICA


def test_the_leaflets_example_plays_out_to_ten_with_the_eleven_shut_in():
    end = LEAFLET_EXAMPLE.play_all(play_out(LEAFLET_EXAMPLE))
    assert (end.stacks, end.columns[0]) == ((10, 0, 0, 0), (13, 12, 11, 10, 6))


def test_always_taking_the_leftmost_lift_would_stop_at_seven():
    position = LEAFLET_EXAMPLE
    while lifts := position.lifts():
        position = position.play(lifts[0])
    assert position.score == 7


def test_lift_all_stops_where_the_leaflets_two_sixes_compete():
    end = LEAFLET_EXAMPLE.play_all(lift_all(LEAFLET_EXAMPLE))
    assert (end.score, end.lifts()) == (5, moves("c1-s1 c2-s1"))


@pytest.mark.parametrize(
    ("position", "lifts"),
    [
        (board("9 4 | 8 4 | |", stacks="3 3 0 0"), "c1-s1 c2-s2"),
        (board("9 4 | 8 4 | 2 |", stacks="3 1 0 0"), "c3-s2"),
        (board("4 | | |", stacks="3 1 1 1", rules=CALCULATION), ""),
        (board("13 | | |", stacks="12 12 1 1", rules=CALCULATION), "c1-s1"),
    ],
)
def test_lift_all_leaves_only_real_choices(position, lifts):
    assert lift_all(position) == moves(lifts)


@cache
def best_by_brute_force(position):
    return max((best_by_brute_force(position.play(lift)) for lift in position.lifts()), default=position.score)


@settings(deadline=None, max_examples=60)
@given(st.sampled_from([NUMERICA, CALCULATION]), st.randoms(use_true_random=True))
def test_playing_out_finds_the_highest_score(rules, chance):
    # A finished game taken apart and then disturbed, so that there are many lifts and some of them are traps.
    heights, columns = [13] * 4, [[], [], [], []]
    for _ in range(16):
        stack = chance.choice([each for each in range(4) if heights[each] > 1])
        heights[stack] -= 1
        column = chance.choice(columns)
        column.insert(len(column) - (chance.random() < 0.2), rules.sequences[stack][heights[stack]])
    position = Board(rules, tuple(map(tuple, columns)), tuple(heights))
    end = position.play_all(play_out(position))
    assert (end.score, end.lifts()) == (best_by_brute_force(position), [])
