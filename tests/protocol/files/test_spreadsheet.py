import csv

import pytest

from numerica_protocol.files import spreadsheet
from numerica_protocol.ranking import ranked
from numerica_server.room.team_sums import TeamBoard, sum_teams
from numerica_server.slices import finish
from tests.support.records import kept_record


def tally_csv(record, **options):
    teams = finish(sum_teams([[TeamBoard(each.seat, each.team, each.total) for each in record.players if each.team]]))
    ranks = ranked(record.players, lambda player: player.total)
    placings = {player.seat: spreadsheet.Placing(rank, f"p{player.seat}") for rank, player in ranks}
    return spreadsheet.tally_csv(record, teams, placings, **options)


def cells(record):
    """Those that the first release wrote."""
    return [row[:-4] for row in csv.reader(tally_csv(record).encode().decode("utf-8-sig").splitlines())]


def test_the_tally_has_a_row_for_each_player():
    heading, ada, gran, zoe = cells(kept_record())
    assert ",".join(heading) == "Rank,Name,Team,Round 1,Round 2,Round 3,Total,Team total,Team rank,Notes"
    assert ada[:-1] == ["1", "Ada", "1", "35", "30", "49", "114", "172", "2"]
    assert gran[3:-1] == ["35", "", "52", "87", "87", "1"]
    assert gran[-1] == "round 1: entered, numbered deal; round 3: entered; the team ranks by its mean of 87.00"
    assert zoe[-1].startswith("round 1: 2 placed for them, numbered deal; round 2: daily deal; ")


def test_without_partners_there_are_no_team_scores():
    record = kept_record()
    for player in record.players:
        player.team = None
    assert [row[-3:-1] for row in cells(record)[:2]] == [["Round 3", "Total"], ["49", "114"]]


def test_excel_is_told_the_encoding():
    assert tally_csv(kept_record()).encode().startswith(b"\xef\xbb\xbf")


def name_cell(name):
    record = kept_record()
    record.players[0].name = name
    return cells(record)[1][1]


@pytest.mark.parametrize("name", ["=1+1", "＝1+1", "+1", "-1", "@SUM(A1)", "007", "1/2", "May 2", "true", "#N/A", "$5"])
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    assert name_cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Zoë", "李明", 'Bo "B", Jr; 2nd', "May", "Ada 2", "Truett"])
def test_any_other_name_is_untouched(name):
    assert name_cell(name) == name


@pytest.mark.parametrize(("written", "read"), [",;", ";,", ";;"])
def test_a_spreadsheet_with_another_separator_finds_no_formula_in_a_name(written, read):
    record = kept_record()
    record.players[0].name = f'Bo{read}=1+1{read} "@x{read}'
    rows = csv.reader(tally_csv(record, separator=written).splitlines(), delimiter=read)
    assert not [cell for row in rows for cell in row if cell.lstrip(' "').startswith(("=", "@"))]


def test_semicolons_can_be_asked_for():
    text = tally_csv(kept_record(), separator=";").removeprefix("\ufeff")
    assert [row[:-4] for row in csv.reader(text.splitlines(), delimiter=";")] == cells(kept_record())


def test_the_date_game_deal_and_player_come_last():
    record = kept_record()
    heading, ada, *_ = (row[-4:] for row in csv.reader(tally_csv(record).splitlines()))
    assert heading == ["Date", "Game", "Deal", "Player id"]
    assert ada == [record.day, "numerica", f"deal {record.rounds[0].deal}; daily {record.rounds[1].day}; box", "p1"]
