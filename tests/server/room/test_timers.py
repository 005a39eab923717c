import pytest

from tests.support.parlour import Parlour, table_of


def test_the_clock_places_for_whoever_is_out_of_time_and_the_tally_marks_it():
    parlour, ada, bo = table_of("Bo", clock=10, beat=1)
    ada.answer()
    parlour.wait(4)
    assert bo.table.seconds_left() == 6
    parlour.wait(6)
    assert bo.board.hand is None
    parlour.play_calls()
    assert {row.name: row.placed_for for row in ada.table.tally.scores} == {"Ada": 0, "Bo": 1}


def test_extra_time_is_for_that_seat_alone():
    parlour, ada, bo = table_of("Bo", clock=10)
    ada.send("extra_time", seat=bo.seat, seconds=15)
    parlour.wait(24)
    assert (ada.board.hand, bo.table.seconds_left()) == (None, 1)
    assert bo.board.hand
    parlour.wait(1)
    assert bo.board.hand is None


def test_an_undo_never_extends_the_clock():
    parlour, ada = table_of(clock=10, calling="leader")
    ada.send("draw")
    ada.answer()
    parlour.wait(11)
    ada.undo()
    assert ada.told("board")[-1].why == "placed_for_you"
    assert len(ada.table.calls) == 1


def test_the_hosts_pause_stops_calls_and_clocks_but_not_moves():
    parlour, ada, bo = table_of("Bo", clock=10, beat=1)
    parlour.wait(3)
    assert bo.refused("pause", paused=True).code == "not_allowed"
    ada.send("pause", paused=True)
    ada.answer()
    parlour.wait(500)
    assert bo.table.seconds_left() == 7
    bo.answer()
    parlour.wait(500)
    assert len(bo.table.calls) == 1
    ada.send("pause", paused=False)
    parlour.wait(1)
    assert (len(bo.table.calls), bo.table.seconds_left()) == (2, 10)


def test_a_paused_leader_cannot_draw():
    _, ada = table_of(calling="leader")
    ada.send("pause", paused=True)
    assert ada.refused("draw").message == "The host has paused the game."


def test_a_clock_that_is_set_in_the_middle_of_a_call_starts_full():
    parlour, ada = table_of()
    parlour.wait(100)
    ada.send("configure", settings={"clock": 10})
    parlour.wait(9)
    assert (ada.table.seconds_left(), ada.told("board")) == (1, [])
    parlour.wait(1)
    assert ada.told("board")


@pytest.mark.parametrize("clock", [None, 600])
def test_an_absent_player_is_waited_for_once_an_absence(clock):
    parlour, ada, bo = table_of("Bo", beat=0, clock=clock)
    bo.drop()
    ada.answer()
    parlour.wait(59)
    assert len(ada.table.calls) == 1
    parlour.wait(1)
    parlour.play_calls(5)
    assert len(ada.table.calls) == 7
    bo.resume()
    assert bo.board == parlour.state.round.sheets[bo.seat].board
    parlour.play_calls(1)
    ada.answer()
    parlour.wait(300)
    assert bo.board.hand == ada.table.calls[-1]


def test_an_absent_players_board_is_finished_for_them():
    parlour, ada, bo = table_of("Bo", wait=5)
    bo.drop()
    parlour.wait(5)
    parlour.play_calls()
    assert [row.placed_for for row in ada.table.tally.scores] == [0, 52]


def test_a_room_with_only_watchers_and_bots_does_not_play_on():
    parlour = Parlour(clock=10)
    ada, watcher = parlour.host, parlour.join("TV", "watcher")
    ada.send("add_bot")
    ada.send("start")
    parlour.wait(4)
    ada.drop()
    parlour.wait(10_000)
    assert (len(watcher.table.calls), watcher.table.seconds_left()) == (1, 6)
    ada.resume()
    parlour.wait(2)
    assert ada.table.seconds_left() == watcher.table.seconds_left() == 4


def test_the_clock_stands_still_while_the_server_is_down():
    parlour, ada = table_of(clock=10)
    parlour.wait(4)
    ada.drop()
    parlour.restart(down_for=3600)
    ada.resume()
    assert ada.table.seconds_left() == 6


@pytest.mark.parametrize("interruption", ["restart", "pause"])
def test_absence_is_counted_afresh(interruption):
    parlour, ada, bo = table_of("Bo", beat=0)
    bo.drop()
    parlour.wait(50)
    if interruption == "restart":
        parlour.restart(down_for=100)
        ada.resume()
    else:
        ada.send("pause", paused=True)
        parlour.wait(100)
        ada.send("pause", paused=False)
    parlour.wait(59)
    assert bo.seat in parlour.state.round.holding
    parlour.wait(1)
    assert bo.seat not in parlour.state.round.holding
