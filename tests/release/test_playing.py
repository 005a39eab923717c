"""The wire keeps working: each version's clients play on the other version's server."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.release.versions import OURS, RELEASED
from tests.support.commands import PATIENCE, PERFECT_ORDER, deal_file

each_way = pytest.mark.parametrize(
    ("client", "server"), [(RELEASED, OURS), (OURS, RELEASED)], ids=["released client", "released server"]
)


def library_game(version, game, url):
    script = Path(__file__).with_name("library_games.py")
    return json.loads(subprocess.check_output([version.python, script, game, url], timeout=PATIENCE))


def saved_record(numerica, folder):
    """The one record in that folder, once both versions have verified it."""
    (path,) = folder.glob("numerica-*.json")
    checks = [numerica(version, "verify", path) for version in (OURS, RELEASED)]
    assert [check.wait() for check in checks] == [0, 0], [check.output for check in checks]
    return json.loads(path.read_text())


@each_way
def test_the_library_plays_a_match_with_a_partner(serve, client, server):
    played = library_game(client, "match", serve(server).url)
    assert played == {"scores": [[52, 4], [52, 4]], "teams": [112], "phase": "over"}


@each_way
def test_the_library_plays_a_round_from_a_box(serve, client, server):
    played = library_game(client, "box", serve(server).url)
    assert played == {"score": 52, "calls": PERFECT_ORDER, "refusal": "not_allowed"}


@each_way
def test_line_mode_plays_a_match_with_a_partner_and_saves_it(numerica, serve, tmp_path, client, server):
    settings = "--rounds", 2, "--partners", "players", "--beat", 0, "--deal-file", deal_file(tmp_path)
    ada = numerica(client, "host", "--server", serve(server).url, "--name", "Ada", *settings)
    bo = numerica(client, "join", ada.invite(), "--name", "Bo", home="bo")
    bo.type("team 2", "say ready")
    ada.expect("Bo.*ready")
    ada.type("team 2", *["start", *"s" * 52, "wait"] * 2, "save")
    bo.type(*[*("s" if number == 1 else "1" for number in PERFECT_ORDER), "done", "wait"] * 2)
    for player in ada, bo:
        player.end_input()
    assert (ada.wait(), bo.wait()) == (0, 0)
    players = saved_record(numerica, tmp_path / "ada")["players"]
    assert [(each["name"], each["team"], each["total"]) for each in players] == [("Ada", 2, 104), ("Bo", 2, 8)]


@each_way
def test_line_mode_calls_a_round_from_a_box_for_a_player_of_the_other_version(
    numerica, serve, tmp_path, client, server
):
    cy = numerica(client, "host", "--server", serve(server).url, "--name", "Cy", "--caller", "--calling", "box")
    bo = numerica(server, "join", cy.invite(), "--name", "Bo", home="bo")
    bo.type("say ready", *"s" * 52, "wait")
    cy.expect("Bo.*ready")
    cy.type("set beat 0", "start", *(f"d {number}" for number in PERFECT_ORDER), "wait", "save")
    for player in cy, bo:
        player.end_input()
    assert (cy.wait(), bo.wait()) == (0, 0)
    (played,) = saved_record(numerica, tmp_path / "ada")["rounds"]
    assert (played["dealing"], played["order"], played["boards"][0]["score"]) == ("box", PERFECT_ORDER, 52)


def test_a_released_client_is_told_of_a_game_that_it_does_not_know(serve, numerica):
    host = numerica(OURS, "host", "--server", serve(OURS).url, "--name", "Ada")
    invite = host.invite()
    early = numerica(RELEASED, "join", invite, "--name", "Bo", home="bo")
    host.expect("Bo joined")
    host.type("set game junior")
    assert early.wait() == 5
    late = numerica(RELEASED, "join", invite, "--name", "Cy", home="cy")
    assert late.wait() == 5
    for guest in (early, late):
        assert "This room plays Junior, which your Numerica does not know. Update it" in guest.output
