import pytest

from numerica_protocol.errors import Refusal
from numerica_server.limits import Limits
from tests.support.room_driver import RoomDriver, table_of


def refusal_of(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[/b]", "[/b]"),
        ("李雷", "李雷"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        ("  Bo \x1b[2J\u202e\n B ", "Bo [2J B"),
        ("Ada", "Ada 2"),
        ("ADA", "ADA 2"),
        ("A\u200dda", "A\u200dda 2"),
    ],
)
def test_names_show_as_typed_and_can_be_told_apart(typed, shown):
    driver = RoomDriver()
    assert driver.join(typed).table.me.name == shown
    assert driver.host.told("notice")[-1].text == f"{shown} joined."


@pytest.mark.parametrize("name", ["", " \t", "\u200d", "\u3164", "\x07"])
def test_a_name_must_show(name):
    assert refusal_of(RoomDriver().join, name).code == "bad_message"


def test_limits_are_named():
    driver = RoomDriver(limits=Limits(max_seats=3, max_name=12, max_bots_per_room=1))
    assert "12 characters" in refusal_of(driver.join, "x" * 13).message
    driver.host.send("add_bot")
    assert "room has all the bots that it may: 1" in driver.host.refused("add_bot").message
    driver.join("Bo")
    assert "it has 3 seats" in refusal_of(driver.join, "Cy").message


def test_a_latecomer_watches_then_plays_and_the_missed_round_is_a_dash():
    driver, _ = table_of(rounds=2)
    driver.play_calls(3)
    bo = driver.join("Bo")
    assert (bo.board, bo.table.me.playing) == (None, False)
    assert "You play from the next one." in bo.refused("undo", id=1, call=4).message
    driver.play_calls()
    driver.play_round()
    assert bo.table.my_row.rounds == [None, bo.table.my_row.total]


def test_whoever_leaves_keeps_their_scores_and_stalls_nobody():
    driver, ada, bo = table_of("Bo", rounds=2)
    driver.play_calls(30)
    bo.send("leave")
    driver.play_calls()
    first = ada.table.tally.scores[1].score
    row = next(row for row in driver.play_round().scores if row.name == "Bo")
    assert (row.left, row.rounds, row.total) == (True, [first, None], first)
    assert refusal_of(bo.resume).code == "bad_token"


def test_somebody_who_leaves_before_playing_leaves_no_trace():
    driver = RoomDriver()
    driver.join("Bo").send("leave")
    assert [seat.name for seat in driver.host.table.seats.seats] == ["Ada"]
    assert driver.join("Bo").table.me.name == "Bo"


def test_a_host_who_leaves_hands_over_and_the_last_person_closes_the_room():
    driver, ada, bo = table_of("Bo")
    watcher = driver.join("TV", "watcher")
    ada.send("leave")
    assert bo.table.is_host
    bo.send("leave")
    assert (watcher.heard[-1].reason, driver.state.in_play) == ("closed", False)


@pytest.mark.parametrize("going", ["leave", "remove"])
def test_a_match_that_only_watchers_and_bots_are_left_in_is_not_kept_for_ever(going):
    driver = RoomDriver("watcher")
    ada, bo = driver.host, driver.join("Bo")
    ada.send("add_bot")
    ada.send("start")
    bo.drop()
    assert driver.state.in_play
    bo.resume()
    (bo if going == "leave" else ada).send(going, seat=bo.seat)
    assert (driver.state.in_play, driver.folded().in_play) == (False, False)
    driver.join("Cy")
    assert driver.state.in_play


def test_a_locked_room_lets_its_own_people_back_and_nobody_else_in():
    driver, ada, bo = table_of("Bo")
    ada.send("lock", locked=True)
    assert refusal_of(driver.join, "Cy").code == "room_locked"
    bo.drop()
    bo.resume()
    ada.send("lock", locked=False)
    assert driver.join("Cy").table.seats.count == 3


def test_a_removal_hides_the_row_and_can_be_undone():
    driver, ada, bo, cy = table_of("Bo", "Cy")
    assert bo.refused("remove", seat=cy.seat).code == "not_allowed"
    ada.send("remove", seat=bo.seat)
    ada.send("remove", seat=cy.seat)
    assert (bo.heard[-1].reason, refusal_of(bo.resume).code) == ("removed", "removed")
    driver.play_calls(5)
    ada.send("restore", seat=bo.seat)
    bo.resume()
    driver.play_calls()
    assert [row.name for row in bo.table.tally.scores] == ["Ada", "Bo"]


def test_a_dead_phones_seat_goes_to_a_newcomer_with_board_and_scores():
    driver, ada, bo = table_of("Bo", rounds=2)
    driver.play_calls()
    ada.send("start")
    driver.play_calls(7)
    borrowed = driver.join("Bo")
    assert ada.refused("give_seat", seat=bo.seat, to=borrowed.seat).code == "not_allowed"
    bo.drop()
    assert ada.refused("give_seat", seat=bo.seat, to=ada.seat).code == "not_allowed"
    ada.send("give_seat", seat=bo.seat, to=borrowed.seat)
    assert (borrowed.table.me.name, borrowed.board, borrowed.table.my_row) == ("Bo", bo.board, bo.table.my_row)
    driver.restart()
    assert refusal_of(bo.resume).code == "bad_token"
    ada.resume()
    borrowed.resume()
    driver.play_calls()
    assert (borrowed.table.my_row.placed_for, ada.table.seats.count) == (0, 2)


def test_no_token_is_stored_or_shown_to_another_seat():
    driver, ada, bo = table_of("Bo")
    driver.play_calls()
    assert "-token" not in "".join(driver.journal)
    assert bo.token not in "".join(message.model_dump_json() for message in ada.heard)
