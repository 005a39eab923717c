"""Guests who dropped out in the lobby."""

import pytest

from numerica_client.wording import seat_marks
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from numerica_server.room.roles import GRACE_SECONDS
from tests.support.room_driver import RoomDriver


def begun_without_bo(*others, away=GRACE_SECONDS, **settings):
    driver = RoomDriver(**settings)
    bo, *guests = [driver.join(name) for name in ("Bo", *others)]
    bo.drop()
    driver.wait(away)
    driver.host.send("start")
    return driver, driver.host, bo, *guests


def names(tally):
    return sorted(row.name for row in tally.scores)


def test_nobody_waits_for_them_and_they_are_in_no_result():
    driver, ada, _ = begun_without_bo(rounds=2)
    assert ada.told("notice")[-1].text == "Not dealt in until they are back: Bo."
    driver.play_calls()
    driver.restart()
    ada.resume()
    assert names(driver.play_round()) == ["Ada"]


def test_somebody_who_has_only_just_lost_the_link_is_dealt_in():
    driver, _, bo = begun_without_bo(away=GRACE_SECONDS - 1)
    assert bo.seat in driver.state.round.waiting


@pytest.mark.parametrize("calls", [0, 3])
def test_one_who_comes_back_early_is_dealt_in_with_the_missed_calls_placed(calls):
    driver, ada, bo = begun_without_bo()
    driver.play_calls(calls)
    bo.resume()
    assert (bo.board.hand, bo.board.calls_left) == (ada.board.hand, ada.board.calls_left)
    driver.play_calls()
    assert [(row.name, row.placed_for, row.total) for row in ada.table.tally.scores] == [
        ("Ada", 0, ada.table.my_row.total),
        ("Bo", calls, ada.table.my_row.total),
    ]
    ada.send("export", format="record")
    verify(read_record(ada.told("file")[-1].text.encode()))
    assert driver.folded() == driver.state


def test_one_who_comes_back_late_plays_from_the_next_round():
    driver, ada, bo = begun_without_bo(rounds=2)
    driver.play_calls(30)
    bo.resume()
    assert (bo.board, bo.told("notice")[-1].text[-27:]) == (None, "you play from the next one.")
    driver.play_calls()
    assert names(ada.table.tally) == ["Ada"]
    assert names(driver.play_round()) == ["Ada", "Bo"]


def test_the_leader_waits_again_for_one_who_comes_back():
    driver, ada, bo = begun_without_bo(calling="leader")
    driver.play_calls(1)
    assert ada.table.can_draw
    bo.resume()
    assert not ada.table.can_draw


def test_nobody_is_given_an_absent_partner():
    driver, ada, bo, cy, di = begun_without_bo("Cy", "Di", partners="host")
    assert driver.state.round.teams == {ada.seat: 1, cy.seat: 1, di.seat: 2}
    bo.resume()
    assert driver.state.round.teams[bo.seat] == 2


def test_the_place_of_an_absent_partner_is_kept():
    driver = RoomDriver(partners="host")
    ada, bo, cy, di = driver.host, *map(driver.join, ("Bo", "Cy", "Di"))
    for partner in ada, bo:
        ada.send("set_team", seat=partner.seat, team=1)
    bo.drop()
    driver.wait(GRACE_SECONDS)
    ada.send("start")
    bo.resume()
    assert driver.state.round.teams == {ada.seat: 1, bo.seat: 1, cy.seat: 2, di.seat: 2}


def test_dealing_one_in_puts_no_latecomer_into_a_team():
    driver, _, bo, _ = begun_without_bo("Cy", partners="players")
    late = driver.join("Di")
    bo.resume()
    assert driver.state.seats[late.seat].team is None


def test_a_program_that_is_dealt_in_is_a_bot_like_any_other():
    driver = RoomDriver()
    program = driver.join("Mine", bot=True)
    program.drop()
    driver.wait(GRACE_SECONDS)
    driver.host.send("start")
    program.resume()
    assert program.board
    assert driver.host.table.room.solo


def test_the_others_are_not_told_that_they_play_from_the_next_round_until_that_is_so():
    driver, ada, bo = begun_without_bo(rounds=2)
    driver.play_calls(30)
    assert seat_marks(ada.table, ada.table.seats.seats[1]) == ["away"]
    bo.resume()
    assert seat_marks(ada.table, ada.table.seats.seats[1]) == ["plays from the next round"]


def test_a_newcomer_who_is_given_their_seat_is_dealt_in():
    driver, ada, bo = begun_without_bo()
    driver.play_calls(2)
    new_phone = driver.join("Bo again")
    ada.send("give_seat", seat=bo.seat, to=new_phone.seat)
    assert new_phone.board.hand == ada.board.hand
    driver.play_calls()
    assert names(ada.table.tally) == ["Ada", "Bo"]


def test_a_call_from_before_they_were_dealt_in_can_be_taken_back():
    driver, ada, bo = begun_without_bo(calling="box")
    for number in 5, 6, 7:
        ada.send("draw", number=number)
        ada.answer()
    bo.resume()
    for _ in range(2):
        ada.send("take_back", call=ada.call)
    assert bo.board == ada.board
    assert driver.state.round.sheets[bo.seat].placed_for == 1


def test_one_who_has_points_in_the_match_is_dealt_in_however_long_away():
    driver = RoomDriver(rounds=2)
    bo = driver.join("Bo")
    driver.play_round()
    bo.drop()
    driver.wait(3600)
    assert [row.uncounted for row in driver.play_round().scores] == [[], [2]]


def test_a_caller_with_only_absent_players_still_deals_them_in():
    driver = RoomDriver("caller")
    driver.join("Bo").drop()
    driver.wait(3600)
    driver.host.send("start")
    assert len(driver.state.round.sheets) == 1
