import pytest

from numerica_protocol.deals import daily_deal, numbered_deal
from numerica_protocol.errors import Refusal
from tests.support.games import CALCULATION, NUMERICA
from tests.support.room_driver import RoomDriver, table_of


def test_only_the_host_starts_and_only_with_a_player():
    driver = RoomDriver("caller")
    assert "no player yet" in driver.host.refused("start").message
    assert driver.join("Bo").refused("start").code == "not_allowed"
    driver.host.send("start")
    assert driver.host.refused("start").code == "wrong_phase"


def test_totals_add_up_by_round_and_a_rematch_begins_afresh():
    driver = RoomDriver(rounds=2)
    first, second, rematch = (driver.play_round() for _ in range(3))
    scores = [first.scores[0].score, second.scores[0].score]
    assert (first.final, second.final) == (False, True)
    assert (second.scores[0].rounds, second.scores[0].total) == (scores, sum(scores))
    assert (rematch.match, rematch.round, rematch.scores[0].total) == (2, 1, rematch.scores[0].score)
    calls = [call.call for call in driver.host.told("call")]
    assert calls == sorted(set(calls))


def test_one_round_each_is_counted_at_the_start():
    driver, ada, _ = table_of("Bo", rounds="each")
    driver.join("Cy")
    driver.play_calls()
    assert (driver.play_round().final, ada.table.room.rounds) == (True, 2)


def test_ending_early_drops_the_unfinished_round():
    driver = RoomDriver(rounds=3)
    ada, first = driver.host, driver.play_round()
    ada.send("start")
    driver.play_calls(30)
    ada.send("end_match")
    tally = ada.table.tally
    assert (tally.final, tally.ended_early, tally.scores, tally.order) == (True, True, first.scores, first.order)
    assert (ada.table.phase, ada.table.fairness) == ("over", "checked")


def test_ending_the_first_round_goes_back_to_the_lobby():
    _, ada = table_of()
    ada.send("end_match")
    assert (ada.table.phase, ada.table.tally, ada.board) == ("lobby", None, None)


def test_numbered_deals_go_on_counting_by_round():
    driver = RoomDriver(deal=7, rounds=2)
    tallies = [driver.play_round() for _ in range(3)]
    assert [(tally.deal, tally.order) for tally in tallies] == [(n, numbered_deal(NUMERICA, n)) for n in (7, 8, 9)]
    assert tallies[0].dealing == "numbered"


def test_the_daily_deal_is_that_of_the_date():
    tally = RoomDriver(daily=True, game="calculation").play_round()
    assert (tally.dealing, tally.day, tally.order) == ("daily", "2030-01-31", daily_deal(CALCULATION, "2030-01-31"))


def test_a_given_order_is_played_and_not_shown_beforehand():
    order = numbered_deal(NUMERICA, 3)
    driver = RoomDriver(order=order)
    assert '"order"' not in driver.join("Bo").heard[0].model_dump_json()
    assert driver.play_round().order == order


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"order": [7, *NUMERICA.box[1:]]}, "five 7s and three 1s"),
        ({"deal": 1, "daily": True}, "not from a numbered deal and the daily deal"),
        ({"deal": 0, "calling": "box"}, "not from a numbered deal and a real box"),
    ],
)
def test_settings_that_cannot_be_played_are_refused(settings, cause):
    with pytest.raises(Refusal, match=cause):
        RoomDriver(**settings)
    assert cause in RoomDriver().host.refused("configure", settings=settings).message


def test_the_host_changes_only_the_settings_named_and_only_when_that_is_fair():
    driver = RoomDriver(rounds=2, clock=30)
    ada, bo = driver.host, driver.join("Bo")
    assert bo.refused("configure", settings={"game": "calculation"}).code == "not_allowed"
    ada.send("configure", settings={"game": "calculation"})
    assert (bo.table.rules, bo.table.room.settings.clock) == (CALCULATION, 30)
    ada.send("start")
    assert ada.refused("configure", settings={"calling": "box"}).code == "wrong_phase"
    driver.play_calls()
    assert ada.refused("configure", settings={"game": "numerica"}).code == "wrong_phase"
    ada.send("configure", settings={"calling": "box", "game": "calculation"})
    assert bo.table.room.calling == "box"


def test_a_tally_keeps_its_rules_when_the_host_picks_another_game_for_the_rematch():
    driver = RoomDriver()
    ada = driver.host
    driver.play_round()
    ada.send("configure", settings={"game": "calculation"})
    assert ada.table.rules is NUMERICA
    ada.send("start")
    assert ada.board.rules is CALCULATION


def test_partners_are_paired_up_and_uneven_teams_rank_by_their_mean():
    driver = RoomDriver(partners="host")
    ada = driver.host
    for name in ("Bo", "Cy"):
        ada.send("add_seat", name=name)
    ada.send("start")
    driver.play_calls()
    ada.send("enter", seat=2, tops=[13, 13, 13, 12])
    ada.send("enter", seat=3, tops=[13, 13, 13, 13])
    pair = ada.table.my_row.score + 51
    rows = [(team.rank, team.names, team.total, team.mean) for team in ada.table.tally.teams]
    assert rows == [(1, ["Cy"], 52, 52), (2, ["Ada", "Bo"], pair, pair / 2)]


@pytest.mark.parametrize(("partners", "may_pick"), [("host", False), ("players", True)])
def test_who_picks_the_teams(partners, may_pick):
    driver = RoomDriver(partners=partners, rounds=2)
    ada, bo, cy = driver.host, driver.join("Bo"), driver.join("Cy")
    assert bo.refused("set_team", seat=cy.seat, team=5).code == "not_allowed"
    if not may_pick:
        assert bo.refused("set_team", seat=bo.seat, team=5).code == "not_allowed"
    (bo if may_pick else ada).send("set_team", seat=bo.seat, team=5)
    ada.send("set_team", seat=cy.seat, team=5)
    assert sorted(team.names for team in driver.play_round().teams) == [["Ada"], ["Bo", "Cy"]]
    bo.refused("set_team", seat=bo.seat, team=1)


def test_the_tally_waits_for_rows_that_the_host_enters():
    driver = RoomDriver(game="calculation")
    ada = driver.host
    ada.send("add_seat", name="Gran")
    ada.send("add_seat", name="Pop")
    ada.send("start")
    assert ada.refused("enter", seat=2, tops=[1, 2, 3, 4]).code == "wrong_phase"
    driver.play_calls()
    assert (ada.table.phase, [seat.name for seat in ada.table.room.to_enter]) == ("entering", ["Gran", "Pop"])
    assert "Stack 1 cannot have 0 on top" in ada.refused("enter", seat=2, tops=[0, 2, 3, 4]).message
    assert ada.refused("enter", seat=1, tops=[13] * 4).code == "no_such_seat"
    ada.send("enter", seat=2, tops=[13, 1, 3, 12])
    ada.send("skip_entries")
    rows = {row.name: (row.rounds, row.entered) for row in ada.table.tally.scores}
    assert (rows["Gran"], rows["Pop"]) == (([13 + 7 + 1 + 3], True), ([None], False))


def test_a_caller_with_only_real_sets_at_the_table_is_always_ready():
    driver = RoomDriver("caller")
    driver.host.send("add_seat", name="Gran")
    driver.host.send("start")
    driver.host.send("draw")
    assert driver.host.table.can_draw
