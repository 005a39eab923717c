import pytest

from numerica_protocol.errors import Refusal
from numerica_protocol.wire.commands import Join
from numerica_server.room import seating
from numerica_server.room.roles import GRACE_SECONDS
from tests.support.room_driver import RoomDriver, table_of


def test_the_lead_goes_round_the_people_who_are_here():
    driver = RoomDriver(rounds=4, calling="leader", wait=1)
    ada, bo, cy = driver.host, driver.join("Bo"), driver.join("Cy")
    ada.send("add_seat", name="Gran")
    bo.drop()
    driver.wait(1)
    for _ in range(3):
        ada.send("start")
        driver.play_calls()
        ada.send("skip_entries")
    bo.resume()
    ada.send("start")
    assert [opening.leader for opening in ada.told("round")] == [ada.seat, cy.seat, ada.seat, bo.seat]


def test_a_caller_leads_every_round_and_calling_turns_back_when_they_leave():
    driver = RoomDriver(rounds=2)
    ada, cy = driver.host, driver.join("Cy", "caller")
    assert ada.table.room.calling == "leader"
    assert [row.name for row in driver.play_round().scores] == ["Ada"]
    ada.send("start")
    assert [opening.leader for opening in ada.told("round")] == [cy.seat, cy.seat]
    cy.send("leave")
    driver.wait(1)
    assert (ada.table.room.calling, ada.table.is_leader, len(ada.table.calls)) == ("auto", True, 1)


def test_a_room_has_one_caller():
    driver = RoomDriver("caller")
    with pytest.raises(Refusal, match="Ada is this room's caller already"):
        driver.join("Cy", "caller")


def test_a_caller_who_comes_mid_round_needs_the_hosts_word():
    driver, ada, bo = table_of("Bo", calling="leader")
    ada.send("hand_over", role="leader", seat=bo.seat)
    cy = driver.join("Cy", "caller")
    assert cy.refused("draw").code == "not_allowed"
    assert cy.refused("hand_over", role="leader", seat=cy.seat).code == "not_allowed"
    assert bo.refused("hand_over", role="leader", seat=cy.seat).code == "not_allowed"
    ada.send("hand_over", role="leader", seat=cy.seat)
    cy.send("draw")
    assert ada.board.hand


def test_automatic_calls_go_on_past_a_caller_who_comes_mid_round():
    driver, ada = table_of()
    driver.join("Cy", "caller")
    driver.play_calls(2)
    assert (ada.table.room.calling, len(ada.table.calls)) == ("auto", 3)


def test_both_roles_pass_on_after_the_grace_and_the_host_gets_theirs_back():
    driver, ada, bo = table_of("Bo", calling="leader")
    driver.play_calls(1)
    ada.drop()
    driver.wait(GRACE_SECONDS - 1)
    assert (bo.table.is_host, bo.table.is_leader) == (False, False)
    driver.wait(1)
    assert bo.table.is_host
    assert bo.table.can_draw
    assert bo.refused("remove", seat=ada.seat).code == "not_allowed"
    ada.resume()
    assert ada.told("notice")[-1].text == "Bo stood in for you, and you are the host again."
    ada.send("hand_over", role="host", seat=ada.seat)  # As a client does that expects to have to ask.
    assert (ada.table.is_host, ada.table.room.stand_in_for) == (True, None)
    assert bo.refused("hand_over", role="host", seat=bo.seat).code == "not_allowed"


def test_a_host_who_pauses_and_drops_out_does_not_freeze_the_room():
    driver, ada, bo = table_of("Bo")
    ada.send("pause", paused=True)
    ada.drop()
    driver.wait(GRACE_SECONDS)
    bo.send("pause", paused=False)
    assert not bo.table.room.paused


def test_the_first_one_back_after_a_restart_does_not_take_the_host_by_surprise():
    driver, _, bo = table_of("Bo")
    driver.restart(down_for=500)
    driver.wait(500)
    bo.resume()
    driver.wait(GRACE_SECONDS - 1)
    assert not bo.table.is_host


def test_a_caller_who_comes_back_leads_again():
    driver = RoomDriver()
    ada, cy = driver.host, driver.join("Cy", "caller")
    ada.send("start")
    cy.drop()
    driver.wait(GRACE_SECONDS)
    assert ada.table.can_draw
    cy.resume()
    assert (cy.table.can_draw, ada.table.can_draw) == (True, False)


@pytest.mark.parametrize("others", [[], ["Di"]])
def test_the_lead_goes_back_to_the_caller_when_whoever_borrowed_it_drops_out(others):
    driver = RoomDriver("caller")
    ada, bo, *_ = driver.host, *map(driver.join, ["Bo", *others])
    ada.send("start")
    ada.send("hand_over", role="leader", seat=bo.seat)
    bo.drop()
    driver.wait(GRACE_SECONDS)
    assert ada.table.can_draw


def test_a_seat_that_never_had_a_socket_is_away_like_any_other():
    driver = RoomDriver()
    ada = driver.host
    bo = seating.admit(driver.room, Join(room="KWTBR", name="Bo"), "unused")
    ada.send("start")
    ada.answer()
    driver.wait(61)
    assert (ada.call, driver.state.round.sheets[bo.id].placed_for) == (2, 2)


def test_a_role_goes_only_to_somebody_who_can_use_it():
    driver, ada, bo = table_of("Bo")
    watcher = driver.join("TV", "watcher")
    bo.drop()
    assert "not connected" in ada.refused("hand_over", role="host", seat=bo.seat).message
    assert "watching" in ada.refused("hand_over", role="leader", seat=watcher.seat).message
    assert ada.refused("hand_over", role="host", seat=99).code == "no_such_seat"


def test_a_caller_who_was_removed_by_mistake_calls_the_rest_of_the_round():
    driver = RoomDriver()
    ada, cy = driver.host, driver.join("Cy", "caller")
    ada.send("start")
    ada.send("remove", seat=cy.seat)
    driver.wait(1)
    ada.answer()
    ada.send("restore", seat=cy.seat)
    assert ada.table.can_draw
    assert (ada.table.room.calling, ada.table.room.leader.name) == ("leader", "Ada")
    cy.resume()
    assert ada.table.room.leader.name == "Cy"
    assert driver.folded() == driver.state
