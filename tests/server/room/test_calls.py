import pytest

from numerica_protocol.deals import commitment
from tests.support.boards import moves
from tests.support.games import CALCULATION
from tests.support.room_driver import RoomDriver, call_from_box, table_of


def test_the_next_call_comes_one_beat_after_the_last_placing():
    driver, ada, bo = table_of("Bo", beat=2)
    ada.answer()
    driver.wait(30)
    bo.answer()
    driver.wait(1.9)
    assert len(ada.table.calls) == 1
    driver.wait(0.1)
    assert len(ada.table.calls) == len(bo.table.calls) == 2


def test_undoing_a_placing_cancels_the_beat():
    driver, ada = table_of(beat=2)
    ada.answer()
    driver.wait(1.5)
    ada.undo()
    driver.wait(10)
    assert ada.board.hand == ada.table.calls[0]
    ada.answer()
    driver.wait(1.5)
    assert len(ada.table.calls) == 1


def test_the_order_is_sealed_before_the_first_call_and_opened_in_the_tally():
    driver, ada = table_of()
    driver.play_calls()
    kinds = [message.type for message in ada.heard]
    (opening,), (tally,) = ada.told("round"), ada.told("tally")
    assert kinds.index("round") < kinds.index("call")
    assert tally.order == [call.number for call in ada.told("call")]
    assert opening.commitment == commitment(tally.salt, tally.order)
    assert ada.table.fairness == "checked"


def test_a_leader_is_told_ready_each_time_the_last_hand_empties_and_never_for_a_lift():
    _, ada, bo = table_of("Bo", calling="box")
    assert not ada.told("ready")
    ada.send("draw", number=2)
    ada.play(*moves("hand-c1"))
    bo.play(*moves("hand-c1"))
    ada.send("draw", number=1)
    ada.play(*moves("hand-s1"))
    bo.play(*moves("hand-s1"))
    bo.undo()
    assert not ada.table.can_draw
    bo.play(*moves("hand-s2 c1-s2"))
    assert [ready.call for ready in ada.told("ready")] == [1, 2, 2]
    assert ada.table.can_draw
    assert not bo.told("ready")


def test_a_draw_is_for_the_leader_alone_and_waits_for_every_hand():
    _, ada, bo = table_of("Bo", calling="leader")
    assert bo.refused("draw").code == "not_allowed"
    assert ada.refused("draw", number=7).code == "not_allowed"
    ada.send("draw")
    ada.answer()
    assert ada.refused("draw").message == "Still to place: Bo. Wait, or go on without them."


def test_nobody_draws_where_calling_is_automatic():
    _, ada = table_of()
    assert ada.refused("draw").code == "not_allowed"


def test_a_fifth_copy_is_refused_with_the_calls_that_had_it():
    driver, ada = table_of(calling="box")
    call_from_box(driver, 7, 3, 7, 7, 9, 7)
    refusal = ada.refused("draw", number=7)
    assert refusal.code == "not_in_box"
    assert "calls 1, 3, 4 and 6" in refusal.message
    assert ada.refused("draw").code == "bad_message"


def test_a_number_that_the_game_lacks_is_not_in_the_box():
    _, ada = table_of(calling="box", game="junior")
    refusal = ada.refused("draw", number=8)
    assert (refusal.code, refusal.message) == ("not_in_box", "Junior never calls an 8.")


def test_calculation_has_only_three_of_each_starter_in_the_box():
    driver, ada = table_of(calling="box", game="calculation")
    call_from_box(driver, 1, 1, 1)
    assert "No A is left in the box: it was calls 1, 2 and 3, and one started a stack." in str(
        ada.refused("draw", number=1)
    )


def test_a_round_from_the_box_has_no_commitment_and_no_call_after_the_last():
    driver, ada = table_of(calling="box", game="calculation", beat=5)
    call_from_box(driver, *CALCULATION.box[:-1])
    ada.send("draw", number=13)
    ada.answer()
    assert ada.refused("draw", number=13).message == "The box is empty: that was the last call."
    driver.wait(5)
    assert (ada.table.tally.salt, ada.table.fairness) == (None, "box")


def test_going_on_places_for_the_slow_and_never_draws():
    driver, ada, bo = table_of("Bo", calling="leader")
    ada.send("draw")
    ada.answer()
    assert bo.refused("go_on", call=1).code == "not_allowed"
    assert ada.refused("go_on", call=2).code == "stale_call"
    ada.send("go_on", call=1)
    driver.wait(60)
    assert [board.why for board in bo.told("board")] == ["placed_for_you"]
    assert bo.board == ada.board
    assert ada.table.can_draw
    assert bo.refused("undo", id=1, call=1).code == "nothing_to_undo"


def test_a_miscall_is_taken_back_many_calls_later():
    driver, ada, bo = table_of("Bo", calling="box")
    call_from_box(driver, 3, 2, 1)
    before = ada.board, bo.board
    call_from_box(driver, 7, 4, 9, 5)
    assert bo.refused("take_back", call=7).code == "not_allowed"
    for call in (7, 6, 5, 4):
        ada.send("take_back", call=call)
    assert (ada.board, bo.board) == before
    assert bo.table.calls == [3, 2, 1]
    assert ada.refused("take_back", call=4).code == "stale_call"
    assert bo.refused("move", id=99, call=4, to="s1", **{"from": "c1"}).code == "stale_call"
    ada.send("draw", number=6)
    assert (bo.table.call.call, bo.table.call.index, bo.board.hand) == (8, 4, 6)
    assert not driver.state.round.assisted


def test_even_the_first_call_can_be_taken_back():
    _, ada = table_of(calling="box")
    ada.send("draw", number=5)
    ada.send("take_back", call=1)
    assert (ada.table.call, ada.board.hand, ada.table.can_draw) == (None, None, True)
    assert ada.refused("take_back", call=0).code == "stale_call"


def test_a_solo_player_undoes_past_a_call_and_the_round_is_marked():
    driver, ada = table_of(beat=0)
    assert ada.refused("take_back", call=1).code == "nothing_to_undo"
    first = ada.board
    ada.answer()
    second = ada.board.hand
    ada.send("take_back", call=2)
    assert ada.board == first
    ada.answer()
    assert (ada.board.hand, ada.table.call.index) == (second, 2)
    driver.play_calls()
    assert ada.table.tally.assisted
    assert ada.table.fairness == "checked"


def test_a_shuffled_call_is_never_taken_back_in_company():
    driver, ada, _ = table_of("Bo")
    driver.play_calls(3)
    assert ada.refused("take_back", call=4).code == "not_allowed"


@pytest.mark.parametrize("role", ["caller", "watcher"])
def test_a_seat_with_no_board_cannot_move(role):
    driver = RoomDriver(calling="box")
    other = driver.join("Cy", role)
    driver.host.send("start")
    assert other.refused("move", id=1, call=0, to="c1", **{"from": "hand"}).code == "not_allowed"
