import json
from collections import Counter
from random import Random

import pytest

from numerica_client.cli import main
from numerica_protocol.board import Board, Move
from numerica_protocol.deals import LAST_DEAL, numbered_deal
from numerica_protocol.wire.study import Solution
from numerica_server.strategy.bots import round_score
from tests.support.games import CALCULATION, NUMERICA


@pytest.fixture
def numerica(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return ended.value.code, (out + err).splitlines()

    return run


def test_solve_prints_each_move_of_the_line(numerica):
    arguments = "solve", "--game", "calculation", "--deal", 7, "--seconds", 600
    code, lines = numerica(*arguments)
    answer, board = json.loads(numerica(*arguments, "--json")[1][0]), Board.empty(CALCULATION)
    for number, moves in zip(answer["order"], answer["moves"], strict=True):
        board = board.holding(number).play_all(Move(*move) for move in moves)
    assert board.score == 52
    assert (code, lines[0]) == (0, "Yes: deal 7 of Calculation can make 52.")
    assert len(lines) == 3 + sum(map(len, answer["moves"]))
    assert lines[-1].strip().startswith("lift K from column")


@pytest.mark.parametrize(("verdict", "start"), [("no", "No: this deal cannot make 52"), ("unknown", "Unknown: in 5 s")])
def test_solve_reads_a_deal_file_and_tells_no_from_unknown(numerica, tmp_path, monkeypatch, verdict, start):
    def solve(*arguments):
        assert arguments == (NUMERICA, NUMERICA.box, 5)
        return Solution(verdict=verdict, moves=[])

    monkeypatch.setattr("numerica_server.strategy.solver.solve", solve)
    (path := tmp_path / "deal.txt").write_text(" ".join(map(str, NUMERICA.box)))
    code, (line,) = numerica("solve", "--deal-file", path)
    assert code == 0
    assert line.startswith(start)


@pytest.mark.parametrize("arguments", [(), ("--deal", 1, "--deal-file", "deal.txt")])
def test_solve_wants_exactly_one_deal(numerica, arguments):
    assert numerica("solve", *arguments) == (2, ["Name one deal, with --deal N or with --deal-file FILE."])


def test_simulate_reports_the_scores_of_the_numbered_deals(numerica, monkeypatch):
    monkeypatch.setattr("numerica_server.strategy.simulation.cores", lambda: 1)
    scores = [round_score("leaflet", NUMERICA, numbered_deal(NUMERICA, deal), Random()) for deal in range(3, 15)]
    arguments = "simulate", "--level", "leaflet", "--rounds", 12, "--first-deal", 3
    answer = json.loads(numerica(*arguments, "--json")[1][0])
    assert answer["scores"] == Counter(map(str, scores))
    assert answer["interval"][0] <= answer["share"] == scores.count(52) / 12 < answer["interval"][1]
    code, lines = numerica(*arguments)
    assert (code, lines[0]) == (0, "Numerica, leaflet, deals 3 to 14")
    assert f"Mean score    {sum(scores) / 12:.2f}" in lines
    assert sum(int(line.split()[1]) for line in lines[lines.index("Score   Rounds") + 1 :]) == 12


def test_simulate_stays_within_the_numbered_deals(numerica):
    code, (line,) = numerica("simulate", "--first-deal", LAST_DEAL, "--rounds", 2)
    assert (code, line) == (2, "Those rounds would end at deal 1,000,000,000, and the last is 999,999,999.")
