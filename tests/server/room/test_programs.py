"""A seat that says that it is a bot, and sends its own moves."""

import pytest

from numerica_protocol.errors import Refusal
from numerica_server.limits import Limits
from tests.support.room_driver import RoomDriver


def test_it_moves_for_itself_is_tallied_as_a_bot_and_never_leads():
    driver = RoomDriver(game="junior", rounds="each")
    bot = driver.join("Tidy", bot=True)
    driver.host.send("start")
    assert not driver.room.jobs
    assert bot.seat in driver.state.round.holding
    driver.play_calls()
    driver.wait(5)
    tally = bot.told("tally")[-1]
    assert (tally.rounds, driver.state.round.leader) == (1, driver.host.seat)
    assert [(row.kind, row.placed_for) for row in tally.scores if row.name == "Tidy"] == [("bot", 0)]
    assert driver.folded().seats[bot.seat].kind == "bot"


def test_it_is_given_no_role_and_no_persons_seat():
    driver = RoomDriver()
    bo, bot = driver.join("Bo"), driver.join("Tidy", bot=True)
    bo.drop()
    for action, fields in (
        ("hand_over", {"seat": bot.seat, "role": "host"}),
        ("give_seat", {"seat": bo.seat, "to": bot.seat}),
    ):
        with pytest.raises(Refusal, match="Tidy is a bot"):
            driver.host.send(action, **fields)
    bo.resume()
    bo.send("leave")
    driver.host.send("leave")
    assert driver.state.closed


def test_one_that_is_away_is_waited_for_and_then_placed_for_to_no_gain():
    driver = RoomDriver(game="junior", wait=30)
    bot = driver.join("Tidy", bot=True)
    driver.host.send("start")
    bot.drop()
    driver.wait(29)
    assert bot.seat in driver.state.round.holding
    driver.wait(2)
    driver.play_calls()
    driver.wait(5)
    assert [row.uncounted for row in driver.host.told("tally")[-1].scores if row.name == "Tidy"] == [[1]]


def test_it_leaves_room_for_the_servers_own_bots():
    driver = RoomDriver(limits=Limits(max_bots_per_room=1))
    for name in "One", "Two":
        driver.join(name, bot=True)
    driver.host.send("add_bot")
    assert driver.state.seated["player"] == 4


@pytest.mark.parametrize("more", [{"role": "caller"}, {"player": "k" * 22}])
def test_it_is_a_player_with_no_key(more):
    with pytest.raises(Refusal, match="A bot joins as a player"):
        RoomDriver().join("Tidy", bot=True, **more)
