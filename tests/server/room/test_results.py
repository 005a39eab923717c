"""A tallied round is a fact. Real sets let these tests choose every score."""

import csv

import pytest

from numerica_client.wording import headline
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import BadRecord, verify
from tests.support.games import NUMERICA
from tests.support.room_driver import RoomDriver, table_of


def tops(score):
    return [min(13, max(0, score - 13 * stack)) for stack in range(4)]


class Evening:
    """Ada calls for people with real sets."""

    def __init__(self, *names, **settings):
        self.driver = RoomDriver("caller", beat=0, **settings)
        self.ada, self.seats = self.driver.host, {}
        for name in names:
            self.seat(name)

    def seat(self, name):
        self.ada.send("add_seat", name=name)
        self.seats[name] = self.driver.state.last_seat

    def do(self, kind, name, **fields):
        self.ada.send(kind, seat=self.seats[name], **fields)

    def play(self, **scores):
        self.ada.send("start")
        for _ in range(NUMERICA.calls):
            self.ada.send("draw")
        for name, score in scores.items():
            self.do("enter", name, tops=tops(score))
        return self.ada.table.tally

    @property
    def teams(self):
        return [(team.team, team.rank, team.total) for team in self.ada.table.tally.teams]


def saved(person, kind="record"):
    person.send("export", format=kind)
    text = person.told("file")[-1].text
    if kind == "csv":
        return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))
    verify(record := read_record(text.encode()))
    return record


def totals(person):
    shown = {row.name: row.total for row in person.table.tally.scores}
    assert shown == {row["Name"]: int(row["Total"]) for row in saved(person, "csv")}
    assert shown == {player.name: player.total for player in saved(person).players}
    return shown


def test_a_newcomer_takes_the_place_of_a_partner_who_has_gone():
    evening = Evening("Bo", "Cy", "Di", "Ed", partners="host", rounds=3)
    evening.play(Bo=40, Cy=40, Di=22, Ed=22)
    evening.do("remove", "Cy")
    evening.seat("Flo")
    evening.play(Bo=42, Flo=42, Di=30, Ed=30)
    tally = evening.play(Bo=46, Flo=46, Di=37, Ed=37)
    assert evening.teams == [(1, 1, 256), (2, 2, 178)]
    assert (headline(tally), tally.teams[0].names, tally.uneven) == ("Team 1 wins", ["Bo", "Flo"], False)
    assert {(row["Team"], row["Team total"], row["Team rank"]) for row in saved(evening.ada, "csv")} == {
        ("1", "256", "1"),
        ("2", "178", "2"),
    }
    assert saved(evening.ada).version == 1


def test_partners_who_swap_leave_their_points_behind():
    evening = Evening("Bo", "Cy", "Di", "Ed", partners="host", rounds=3)
    evening.play(Bo=31, Cy=31, Di=15, Ed=15)
    evening.play(Bo=31, Cy=31, Di=15, Ed=14)
    assert evening.teams == [(1, 1, 124), (2, 2, 59)]
    evening.do("set_team", "Cy", team=2)
    evening.do("set_team", "Di", team=1)
    evening.play(Bo=17, Di=17, Cy=18, Ed=18)
    assert evening.teams == [(1, 1, 158), (2, 2, 95)]
    assert {row["Name"]: row["Team total"] for row in saved(evening.ada, "csv")} == {
        "Bo": "158",
        "Di": "158",
        "Cy": "95",
        "Ed": "95",
    }
    assert saved(evening.ada).version == 2


def test_uneven_rounds_count_by_their_mean():
    evening = Evening("Bo", "Cy", "Di", "Ed", partners="host", rounds=2)
    evening.play(Bo=30, Cy=30, Di=30, Ed=31)
    evening.do("remove", "Cy")
    tally = evening.play(Bo=40, Di=30, Ed=30)
    assert [(team.team, team.total, team.mean) for team in tally.teams] == [(1, 100, 70), (2, 121, 60.5)]
    assert tally.uneven


def test_a_new_pair_does_not_inherit_the_points_of_a_team_that_has_gone():
    evening = Evening("Bo", "Cy", "Di", "Ed", partners="host", rounds=2)
    evening.play(Bo=50, Cy=50, Di=10, Ed=10)
    for gone, new in ("Bo", "Flo"), ("Cy", "Gus"):
        evening.do("remove", gone)
        evening.seat(new)
    evening.play(Flo=1, Gus=1, Di=10, Ed=10)
    assert evening.teams == [(1, 1, 100), (2, 2, 40), (3, 3, 2)]


def test_removal_changes_no_tallied_round_and_striking_tells_everybody():
    evening = Evening("Bo", "Cy")
    screen = evening.driver.join("TV", "watcher")
    tally = evening.play(Bo=40, Cy=30)
    evening.do("remove", "Bo")
    assert (evening.driver.join("Late", "watcher").table.tally, totals(screen)) == (tally, {"Bo": 40, "Cy": 30})
    evening.do("strike", "Bo")
    assert (totals(screen), [seat.name for seat in screen.table.tally.struck]) == ({"Cy": 30}, ["Bo"])
    assert evening.ada.refused("strike", seat=evening.seats["Cy"]).code == "not_allowed"
    assert screen.refused("strike", seat=evening.seats["Bo"], struck=False).code == "not_allowed"
    evening.do("strike", "Bo", struck=False)
    assert (totals(screen), screen.table.tally.corrections) == ({"Bo": 40, "Cy": 30}, 2)


def test_somebody_removed_during_a_round_keeps_only_the_rounds_before():
    driver = RoomDriver(rounds=2)
    bo = driver.join("Bo")
    first = driver.play_round().scores[1].score
    driver.host.send("start")
    driver.play_calls(50)
    driver.host.send("remove", seat=bo.seat)
    driver.play_calls()
    assert next(row.rounds for row in driver.host.table.tally.scores if row.name == "Bo") == [first, None]


def test_a_caller_corrects_any_round_after_its_tally():
    evening = Evening("Bo", "Cy", rounds=3)
    host = evening.driver.join("Hal", "watcher")
    evening.play(Bo=40, Cy=30)
    evening.play(Bo=10)
    evening.ada.send("skip_entries")
    evening.ada.send("hand_over", role="host", seat=host.seat)
    evening.do("enter", "Cy", tops=tops(25))
    evening.do("enter", "Bo", tops=tops(14), round=1)
    assert totals(host) == {"Cy": 55, "Bo": 24}
    assert host.told("notice")[-1].text == "Ada corrected Bo's score in round 1 from 40 to 14."
    assert evening.ada.refused("enter", seat=evening.seats["Bo"], tops=tops(1), round=3).code == "wrong_phase"
    host.send("start")
    for _ in range(NUMERICA.calls):
        evening.ada.send("draw")
    assert "once this round is over" in evening.ada.refused("enter", seat=2, tops=tops(1), round=1).message


@pytest.mark.parametrize(
    ("placed_for", "count_absent", "counts"), [(26, False, True), (27, False, False), (52, True, True)]
)
def test_a_round_that_was_mostly_placed_for_somebody_adds_nothing(placed_for, count_absent, counts):
    driver, ada, bo = table_of("Bo", order=NUMERICA.box, count_absent=count_absent, beat=0)
    for _ in range(placed_for):
        ada.answer()
        ada.send("go_on", call=ada.call)
    driver.play_calls()
    row = bo.table.my_row
    assert (row.score, row.total, row.rounds, row.uncounted) == (52, 52 * counts, [52 * counts], [1] * (not counts))
    assert totals(ada) == {"Ada": 52, "Bo": 52 * counts}
    assert headline(ada.table.tally) == ("Ada and Bo share first place" if counts else "Ada wins")
    assert saved(ada).version == (1 if counts else 2)
    assert ("so its 52 is not counted" in saved(ada, "csv")[1]["Notes"]) != counts
    ada.send("configure", settings={"count_absent": not count_absent})
    assert driver.folded().totals[bo.seat] == 52 * counts


def test_a_record_cannot_wipe_out_a_round_that_was_played():
    driver = RoomDriver()
    driver.play_round()
    record = saved(driver.host)
    record.rounds[0].boards[0].counted, record.players[0].total = False, 0
    with pytest.raises(BadRecord, match="not counted, but only 0"):
        verify(record)


def test_headings_are_true():
    assert headline(Evening(*"BCDEF").play(**dict.fromkeys("BCDEF", 9))) == "5 players share first place"
    alone = Evening("Bo", rounds=2)
    alone.play(Bo=40)
    assert headline(alone.play(Bo=12)) == "Bo scores 52 in 2 rounds"


def test_a_hall_is_told_how_many_share_first_place():
    driver = RoomDriver(beat=0, order=NUMERICA.box)
    for _ in range(54):
        driver.join("Guest")
    assert headline(driver.play_round()) == "55 players share first place"


def test_no_seal_is_claimed_for_a_box_round_whose_match_ended_early():
    driver = RoomDriver(calling="box", rounds=3, beat=0)
    ada = driver.host
    ada.send("start")
    for number in NUMERICA.box:
        ada.send("draw", number=number)
        ada.answer()
    ada.send("start")
    ada.send("end_match")
    assert (ada.table.fairness, driver.join("Bo").table.fairness) == ("box", "box")


def test_a_seal_is_not_checked_against_the_calls_of_another_round():
    evening = Evening("Bo", rounds=3)
    screen = evening.driver.join("TV", "watcher")
    evening.play(Bo=40)
    screen.drop()
    evening.play()
    screen.resume()
    evening.ada.send("end_match")
    assert screen.table.fairness == "checked"


def test_a_match_that_was_tallied_by_the_earlier_team_rule_keeps_its_result():
    evening = Evening("Bo", "Cy", "Di", "Ed", partners="host", rounds=2)
    evening.play(Bo=40, Cy=40, Di=10, Ed=10)
    evening.do("set_team", "Cy", team=2)
    evening.do("set_team", "Di", team=1)
    evening.play(Bo=20, Di=20, Cy=25, Ed=25)
    driver = evening.driver
    driver.journal = [entry.replace('"pooled":false,', "") for entry in driver.journal]
    driver.restart()
    evening.ada.resume()
    assert evening.teams == [(2, 1, 100), (1, 2, 90)]
    assert ({row["Team total"] for row in saved(evening.ada, "csv")}, saved(evening.ada).version) == ({"100", "90"}, 1)


def test_somebody_whom_an_earlier_version_removed_comes_back_into_the_result_with_their_seat():
    evening = Evening("Bo", "Cy", rounds=2)
    evening.play(Bo=40, Cy=30)
    evening.do("remove", "Bo")
    driver = evening.driver
    driver.journal = [entry.replace('"strikes":false,', "") for entry in driver.journal]
    driver.restart()
    evening.ada.resume()
    assert totals(evening.ada) == {"Cy": 30}
    evening.do("restore", "Bo")
    assert totals(evening.ada) == {"Bo": 40, "Cy": 30}
