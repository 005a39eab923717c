"""Against a server that makes no offers, the client works out those that this server would make."""

from numerica_client.table.table import Table
from numerica_protocol.wire import messages as m
from numerica_server.room import views
from tests.support.room_driver import RoomDriver

NEW = {"strike", "unstrike", "correct", "preset"}


def without_offers(driver, person, **room):
    welcome = views.welcome(driver.room, person.seat, "", None).model_dump(mode="json")
    del welcome["view"]["offers"], welcome["view"]["room"]["settings"]["keep_host"]
    welcome["view"]["room"] |= room
    return Table(m.Welcome.model_validate(welcome))


def actions(offers):
    return [(offer.action, offer.seats, offer.me) for offer in offers if offer.action not in NEW]


def test_the_offers_are_the_same_through_a_match():
    driver = RoomDriver(calling="leader", partners="players", hints=True, rounds=2)
    people = [driver.host, driver.join("Bo"), driver.join("Di", "watcher")]
    for step in (lambda: None, lambda: driver.host.send("start"), lambda: driver.play_calls(3), driver.play_calls):
        step()
        for person in people:
            assert actions(without_offers(driver, person).offers) == actions(person.table.offers)


def test_only_what_that_server_knows_is_offered_and_a_host_can_ask_for_the_role_back():
    driver = RoomDriver()
    bo = driver.join("Bo")
    table = without_offers(driver, bo, stand_in_for=bo.seat)
    assert table.offers[0].command == {"type": "hand_over", "role": "host", "seat": bo.seat}
    assert [choice.value for choice in table.setting_inputs[0].choices] == ["numerica", "calculation"]
    assert "keep_host" not in [asked.name for asked in table.setting_inputs]


def test_a_rematch_warns_of_losing_the_result_only_where_there_is_no_archive():
    driver = RoomDriver(calling="leader")
    driver.host.send("start")
    driver.play_calls()
    assert "will be gone" in without_offers(driver, driver.host).offer("rematch").confirm
    assert "will be gone" not in driver.host.table.offer("rematch").confirm
