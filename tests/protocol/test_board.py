import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerica_protocol.board import SOURCES, TARGETS, Board, Move
from numerica_protocol.errors import Refusal
from numerica_protocol.rules import read_number
from tests.support.boards import board, moves
from tests.support.games import CALCULATION, NUMERICA

EVERY_MOVE = [Move(source, target) for source in SOURCES for target in TARGETS]


def counters(position):
    stacked = [
        n for sequence, height in zip(position.rules.sequences, position.stacks, strict=True) for n in sequence[:height]
    ]
    return Counter([*stacked, *(n for column in position.columns for n in column), *filter(None, [position.hand])])


def test_calculation_is_built_by_ones_twos_threes_and_fours():
    assert CALCULATION.sequences[1:] == (
        (2, 4, 6, 8, 10, 12, 1, 3, 5, 7, 9, 11, 13),
        (3, 6, 9, 12, 2, 5, 8, 11, 1, 4, 7, 10, 13),
        (4, 8, 12, 3, 7, 11, 2, 6, 10, 1, 5, 9, 13),
    )
    start = Board.empty(CALCULATION)
    assert (start.score, start.tops, start.calls_left) == (4, [1, 2, 3, 4], 48)


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        (board(stacks="6 4 0 0", hand=7), "hand-s2", "Stack 2 wants a 5. The 7 fits stack 1."),
        (board(stacks="7 0 0 0", hand=3), "hand-s1", "Stack 1 wants an 8. No stack wants the 3 yet."),
        (board(stacks="13 2 2 0", hand=3), "hand-s1", "Stack 1 is complete. The 3 fits stack 2 or 3."),
        (board(hand=1), "hand-c1", "A 1 must start a stack."),
        (board("5 | | |"), "c1-c2", "A counter in a column can only be lifted to a stack."),
        (board("5 | | |"), "c2-s1", "Column 2 is empty."),
        (board("5 | | |"), "hand-c1", "You have no counter in hand."),
        (
            board(stacks="10 1 1 1", hand=13, rules=CALCULATION),
            "hand-s1",
            "Stack 1 wants a J. No stack wants the K yet.",
        ),
    ],
)
def test_a_refusal_says_what_would_be_legal(position, move, message):
    with pytest.raises(Refusal) as refusal:
        position.play(*moves(move))
    assert (refusal.value.code, refusal.value.message) == ("illegal_move", message)


def test_an_ace_may_go_in_a_column_in_calculation():
    assert board(hand=1, rules=CALCULATION).play(Move("hand", "c2")).columns[1] == (1,)


def test_equal_stacks_are_one_choice_and_different_ones_are_two():
    assert board(stacks="0 3 3 0", hand=4).choices("hand") == moves("hand-s2")
    assert board(stacks="3 1 1 1", hand=4, rules=CALCULATION).choices("hand") == moves("hand-s1 hand-s2")
    assert board(stacks="12 12 1 1", hand=13, rules=CALCULATION).choices("hand") == moves("hand-s1")


@pytest.mark.parametrize(
    ("typed", "number"), [("7", 7), (" 07 ", 7), ("a", 1), ("t", 10), ("K", 13), ("0", None), ("14", None), ("", None)]
)
def test_numbers_are_read_in_either_spelling(typed, number):
    assert read_number(typed) == number


def test_a_board_is_itself_after_a_trip_to_a_worker():
    position = board("5 | | |", hand=2, rules=CALCULATION)
    assert pickle.loads(pickle.dumps(position)) == position


@settings(deadline=None, max_examples=30)
@given(st.sampled_from([NUMERICA, CALCULATION]), st.randoms(use_true_random=True))
def test_no_counter_is_ever_lost_or_doubled_and_a_refusal_changes_nothing(rules, chance):
    position = Board.empty(rules)
    expected = counters(position)
    for number in chance.sample(rules.box, rules.calls):
        position = position.holding(number)
        expected[number] += 1
        while position.hand or (position.lifts() and chance.random() < 0.8):
            move, before = chance.choice(EVERY_MOVE), tuple(position)
            if move in position.legal_moves():
                position = position.play(move)
                assert position.before(move) == before
                assert counters(position) == expected
            else:
                with pytest.raises(Refusal):
                    position.play(move)
                assert position == before
        assert position.in_box() + expected == Counter(NUMERICA.box)
    assert position.calls_left == 0
