import pytest

from numerica_server.room.roles import GRACE_SECONDS
from tests.support.games import NUMERICA
from tests.support.room_driver import RoomDriver, table_of


def missed(person):
    return [notice.text for notice in person.told("notice") if notice.personal]


def test_the_host_gets_the_role_back_whoever_has_it_by_then():
    driver = RoomDriver()
    ada, bo, cy = driver.host, driver.join("Bo"), driver.join("Cy")
    ada.drop()
    driver.wait(GRACE_SECONDS)
    assert bo.told("notice")[-1].text == "Bo is the host until Ada is back."
    bo.send("hand_over", role="host", seat=cy.seat)
    driver.restart()
    ada.resume()
    assert (ada.table.is_host, missed(ada)) == (True, ["Cy stood in for you, and you are the host again."])


def test_a_role_that_was_handed_over_stays_handed_over():
    driver = RoomDriver()
    ada, bo = driver.host, driver.join("Bo")
    ada.send("hand_over", role="host", seat=bo.seat)
    ada.drop()
    ada.resume()
    assert (ada.table.is_host, missed(ada)) == (False, [])


def test_the_host_can_keep_the_role_while_the_lead_still_passes():
    driver, ada, bo = table_of("Bo", keep_host=True, calling="leader")
    ada.drop()
    driver.wait(3600)
    assert (bo.table.is_host, bo.table.can_draw) == (False, True)


def test_whoever_returns_hears_how_many_counters_were_placed_across_rounds():
    driver, ada, bo = table_of("Bo", rounds=2, wait=1)
    driver.play_calls(10)
    bo.drop()
    bo.resume()
    assert missed(bo) == []
    bo.drop()
    driver.wait(1)
    driver.play_calls()
    ada.send("start")
    driver.play_calls(2)
    bo.resume()
    assert missed(bo) == [
        "45 counters were placed for you since your last move. "
        "You get no points for round 1, where more than half were."
    ]


def test_somebody_who_was_let_back_in_hears_so_once():
    driver = RoomDriver()
    bo = driver.join("Bo")
    driver.host.send("remove", seat=bo.seat)
    driver.host.send("restore", seat=bo.seat)
    bo.resume()
    bo.resume()
    assert missed(bo) == ["The host let you back in."]


def test_a_move_that_comes_too_late_is_called_that():
    driver, ada, bo = table_of("Bo", order=NUMERICA.box[::-1])
    late = {"id": 1, "call": 1, "from": "hand", "to": "c4"}
    ada.send("go_on", call=1)
    for _ in "before the next call", "after it":
        assert bo.refused("move", **late).message == "That move came too late: the 13 of call 1 was placed for you."
        driver.wait(1)
    ada.send("end_match")
    assert bo.refused("move", **late).message.startswith("That move came too late.")


@pytest.mark.parametrize("role", ["host", "leader"])
def test_a_big_screen_gets_no_seat_and_no_role(role):
    driver, ada, bo = table_of("Bo")
    screen = driver.join("TV", "watcher", screen=True)
    bo.drop()
    assert "big screen" in ada.refused("give_seat", seat=bo.seat, to=screen.seat).message
    assert "big screen" in ada.refused("hand_over", role=role, seat=screen.seat).message


def test_the_hosts_role_does_not_go_with_their_seat():
    driver, ada, bo = table_of("Bo")
    ada.drop()
    driver.wait(GRACE_SECONDS)
    ed = driver.join("Ed")
    bo.send("give_seat", seat=ada.seat, to=ed.seat)
    assert (bo.table.is_host, bo.table.room.stand_in_for, ed.table.me.name) == (True, None, "Ada")


def test_the_last_person_is_told_that_leaving_closes_the_room():
    driver, ada = table_of()
    assert ada.table.offer("leave").confirm.startswith("Leave and close the room?")
    driver.join("Bo")
    assert ada.table.offer("leave").confirm.startswith("Leave for good?")
