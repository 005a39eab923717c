import pytest

from numerica_client.table.pending_moves import Pending, Position
from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from tests.support.boards import board, moves

START = Position(board("2 | 9 | |", hand=1), call=3)


@pytest.fixture
def pending():
    pending = Pending()
    pending.resumed(10, START)
    return pending


def play(pending, text):
    for move in moves(text):
        pending.add(c.Move(source=move.source, target=move.target, **pending.stamp()))


def chain(pending):
    return [(sent.id, sent.after) for sent in pending.unacked]


def test_moves_show_at_once_and_each_builds_on_the_one_before(pending):
    play(pending, "hand-s1 c1-s1")
    assert (pending.stored, pending.shown.board) == (START, board("| 9 | |", stacks="2 0 0 0"))
    assert chain(pending) == [(11, 0), (12, 11)]


def test_an_illegal_move_is_not_kept(pending):
    with pytest.raises(Refusal, match="wants a 1"):
        play(pending, "c2-s1")
    assert (pending.shown, pending.unacked, pending.stamp()["id"]) == (START, [], 11)


def test_an_ack_that_comes_twice_applies_once(pending):
    play(pending, "hand-s1 c1-s1")
    pending.add(c.Undo(**pending.stamp()))
    for acked in 11, 11, 12, 11, 13, 13:
        pending.acked(acked)
    assert pending.stored == pending.shown == Position(board("2 | 9 | |", stacks="1 0 0 0"), 3, (*moves("hand-s1"),))


def test_a_refusal_rolls_back_what_was_built_on_it_and_its_ids_are_not_used_again(pending):
    play(pending, "hand-s1 c1-s1")
    pending.add(c.Undo(**pending.stamp()))
    pending.refused(12)
    play(pending, "c1-s1")
    pending.refused(13)
    assert chain(pending) == [(11, 0), (14, 11)]
    pending.refused(11)
    assert (pending.shown, pending.unacked) == (START, [])


def test_after_a_resume_only_what_the_server_lacks_is_laid_over_its_board(pending):
    play(pending, "hand-s1 c1-s1")
    pending.resumed(11, Position(board("2 | 9 | |", stacks="1 0 0 0", hand=5), call=4))
    assert chain(pending) == [(12, 11)]
    assert pending.shown.board == board("| 9 | |", stacks="2 0 0 0", hand=5)


def test_a_late_placing_never_takes_the_next_number(pending):
    play(pending, "hand-s1")
    next_call = Position(board("2 | 9 | |", stacks="0 1 0 0", hand=1), call=4)
    pending.store(next_call)
    assert pending.shown == next_call
    assert pending.awaits(11)


def test_ids_go_on_above_those_of_another_window(pending):
    pending.resumed(50, START)
    assert pending.stamp()["id"] == 51


def test_nothing_can_be_played_without_a_board():
    with pytest.raises(Refusal, match="no board"):
        play(Pending(), "hand-c1")
