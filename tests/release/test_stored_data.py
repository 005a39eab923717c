"""Stored data keeps opening: the release writes it, and this version goes on from it."""

import json
import signal

import pytest

from tests.release.versions import OURS, RELEASED
from tests.support.commands import deal_file
from tests.support.postgres import Postgres, why_not


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, running, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:{tmp_path / 'rooms.sqlite3'}"
    if reason := why_not():
        pytest.skip(reason)
    return running.enter_context(Postgres()).url


def finish_and_save(command, folder):
    """Places all but the first ten calls. Returns the record's board."""
    command.type(*"s" * 42, "wait", "save")
    command.end_input()
    assert command.wait() == 0, command.output
    (path,) = folder.glob("numerica-*.json")
    (board,) = json.loads(path.read_text())["rounds"][0]["boards"]
    return board


def test_a_room_and_its_saved_seat_go_on_in_the_middle_of_a_round(numerica, serve, store, tmp_path):
    old = serve(RELEASED, "--store", store)
    ada = numerica(RELEASED, "host", "--server", old.url, "--beat", 0, "--deal-file", deal_file(tmp_path))
    invite = ada.invite()
    ada.type("start", *"s" * 10)
    ada.expect("Call 11 of 52")
    assert (ada.stop(signal.SIGINT), old.stop()) == (130, 0)

    serve(OURS, "--store", store, port=old.port)
    board = finish_and_save(numerica(OURS, "join", invite), tmp_path / "ada")
    assert (board["seat"], board["score"], board["moves"][9]) == (1, 52, "hand-s1")


def test_an_unfinished_solo_game_goes_on(numerica, tmp_path):
    solo = numerica(RELEASED, "solo", "--deal-file", deal_file(tmp_path))
    solo.type(*"s" * 10)
    solo.end_input()
    assert solo.wait() == 0
    assert finish_and_save(numerica(OURS, "solo", "--resume"), tmp_path / "ada")["score"] == 52


def test_a_record_is_replayed_and_statistics_are_added_to(numerica, tmp_path):
    for version, ending in (RELEASED, ["save"]), (OURS, []):
        solo = numerica(version, "solo", "--new", "--deal-file", deal_file(tmp_path))
        solo.type(*"s" * 52, "wait", *ending)
        solo.end_input()
        assert solo.wait() == 0
    stats = numerica(OURS, "stats")
    stats.expect(r"2 rounds.*mean 52")

    (record,) = (tmp_path / "ada").glob("numerica-*.json")
    replay = numerica(OURS, "replay", record)
    replay.expect(r"(?i)call 52")
    assert (stats.wait(), replay.wait()) == (0, 0)
