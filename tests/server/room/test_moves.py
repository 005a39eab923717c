from numerica_protocol.board import Move
from numerica_protocol.leaflet import leaflet_moves
from numerica_server.room import moves as room_moves
from tests.support.boards import moves
from tests.support.games import NUMERICA
from tests.support.room_driver import RoomDriver, call_from_box, table_of


def move(id_, call, text, **more):
    source, target = text.split("-")
    return {"id": id_, "call": call, "from": source, "to": target} | more


def to_the_last_call(*names, **settings):
    """Everybody holds the last 1, with 13 down to 2 in column 1 and the other stacks complete."""
    driver, ada, *guests = table_of(*names, calling="box", **settings)
    call_from_box(driver, *[*range(1, 14)] * 3, *range(13, 1, -1))
    ada.send("draw", number=1)
    return driver, ada, *guests


def test_an_illegal_move_is_refused_by_the_server_too():
    _, ada = table_of(calling="box")
    ada.send("draw", number=5)
    refusal = ada.refused("move", **move(1, 1, "hand-s2"))
    assert (refusal.code, refusal.message) == ("illegal_move", "Stack 2 wants a 1. No stack wants the 5 yet.")


def test_a_doubled_move_is_acked_and_applied_once():
    driver, ada = table_of(calling="box")
    ada.send("draw", number=5)
    ada.send("move", **move(4, 1, "hand-c1"))
    ada.send("draw", number=6)
    ada.send("move", **move(4, 2, "hand-c1"))
    ada.send("move", **move(2, 2, "hand-c1"))
    assert [ack.id for ack in ada.told("ack")] == [4, 4, 2]
    assert driver.state.round.sheets[1].board.hand == 6


def test_a_late_placing_never_touches_the_next_number_but_a_late_lift_counts():
    driver, ada = table_of(calling="box")
    call_from_box(driver, 2)
    ada.send("draw", number=1)
    ada.play(*moves("hand-s1"))
    ada.send("draw", number=9)
    assert ada.refused("move", **move(9, 2, "hand-c1")).code == "stale_call"
    assert ada.refused("undo", id=9, call=2).code == "stale_call"
    ada.send("move", **move(9, 2, "c1-s1"))
    assert driver.state.round.sheets[1].undoable == moves("c1-s1")


def test_a_move_cannot_overtake_the_one_it_builds_on():
    _, ada = table_of(calling="box")
    ada.send("draw", number=5)
    assert ada.refused("move", **move(2, 1, "hand-c1", after=1)).code == "out_of_order"


def test_undo_goes_back_move_by_move_to_the_start_of_the_call():
    driver, ada = table_of(calling="box")
    call_from_box(driver, 3, 2)
    ada.send("draw", number=1)
    boards = [ada.board]
    for each in moves("hand-s1 c1-s1 c1-s1"):
        ada.play(each)
        boards.append(ada.board)
    for earlier in reversed(boards[:-1]):
        ada.undo()
        assert ada.board == driver.state.round.sheets[1].board == earlier
    assert ada.refused("undo", id=99, call=3).code == "nothing_to_undo"


def test_a_board_is_finished_only_after_the_last_call_with_an_empty_hand():
    _, early = table_of()
    assert early.refused("finish", id=1, call=1).message == "A board can be finished only after the last call."
    _, ada = to_the_last_call()
    assert ada.refused("finish", id=999, call=52).message == "Place your 1 first."


def test_open_lifts_hold_the_tally_until_the_player_finishes():
    driver, ada = to_the_last_call(beat=1)
    ada.play(*moves("hand-s4"))
    driver.wait(600)
    assert ada.table.phase == "playing"
    ada.finish()
    assert (ada.told("board")[-1].why, ada.board.score, ada.table.tally) == ("played_out", 52, None)
    driver.wait(1)
    assert (ada.table.my_row.score, ada.table.my_row.placed_for) == (52, 0)


def test_the_last_lift_can_be_undone_in_the_beat_before_the_tally():
    driver, ada = to_the_last_call(beat=1)
    ada.answer()
    ada.undo()
    driver.wait(5)
    assert (ada.table.phase, ada.board.score) == ("playing", 51)


def test_going_on_from_the_last_call_places_and_finishes_every_board():
    _, ada, bo = to_the_last_call("Bo", beat=0)
    bo.play(*moves("hand-s4"))
    ada.send("go_on", call=52)
    assert [(row.score, row.placed_for, row.rank) for row in bo.table.tally.scores] == [(52, 1, 1), (52, 0, 1)]


def test_closing_lifts_get_three_clocks():
    driver, ada = to_the_last_call(beat=0, clock=10)
    ada.play(*moves("hand-s4"))
    driver.wait(29.9)
    assert ada.table.phase == "playing"
    driver.wait(0.2)
    assert ada.table.my_row.score == 52


def bot_room():
    driver = RoomDriver(beat=0)
    driver.host.send("add_bot", level="expert")
    driver.host.send("start")
    return driver, driver.jobs.pop()


def test_a_bot_is_handed_its_own_board_and_nothing_else():
    driver, turn = bot_room()
    assert turn._asdict() == {"seat": 2, "call": 1, "level": "expert", "board": driver.host.board}
    assert turn.board.calls_left == NUMERICA.calls - 1


def test_a_bots_moves_go_through_the_rules():
    driver, turn = bot_room()
    room_moves.bot_moved(driver.room, turn, [Move("hand", "c2"), Move("c2", "c3")])
    sheet = driver.state.round.sheets[2]
    assert (sheet.board, sheet.placed_for) == (turn.board.play_all(leaflet_moves(turn.board)), 1)


def test_a_bots_answer_to_a_call_that_has_closed_is_dropped():
    driver, turn = bot_room()
    driver.host.send("go_on", call=1)
    room_moves.bot_moved(driver.room, turn, leaflet_moves(turn.board))
    assert 2 in driver.state.round.holding


def test_a_removed_bot_takes_no_more_of_the_workers_time():
    driver, turn = bot_room()
    driver.host.send("remove", seat=turn.seat)
    driver.play_calls(3)
    assert driver.jobs == []
    driver.host.send("restore", seat=turn.seat)
    driver.host.answer()
    assert [job.call for job in driver.jobs] == [5]


def test_a_bot_is_asked_again_after_a_restart():
    driver, turn = bot_room()
    driver.restart()
    driver.host.resume()
    assert driver.jobs == [turn]
