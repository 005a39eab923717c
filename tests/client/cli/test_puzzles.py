import pytest

from numerica_client import create_room
from numerica_client.cli.history.forgetting import forget_me
from numerica_client.cli.history.library import open_library
from numerica_client.cli.history.managing import Managing
from numerica_client.cli.remote_room import join_remote
from tests.support.commands import Command
from tests.support.games import NUMERICA
from tests.support.histories import play_match
from tests.support.puzzles import REVIEW
from tests.support.sitters import sitters


@pytest.fixture
async def shared_device(tmp_path, monkeypatch, server_url):
    """Ann and Bo have played a match from it, and Ann has had her review."""
    async with sitters(tmp_path, monkeypatch) as sit, await create_room(server_url, "Hal", beat=0, rounds=1) as hal:
        ann, bo = [await sit(join_remote, hal.link.invite, "player", name) for name in ("Ann", "Bo")]
        await play_match(hal, ann.connection, bo.connection)
        ann.room_info.computer.puzzles.keep(NUMERICA, REVIEW)
        for each in ann, bo:
            await each.quit("keep_seat")
    return tmp_path


async def test_each_player_of_a_device_has_their_own_until_they_are_forgotten(shared_device):
    for name, before in ("Ann", 2), ("Bo", 0):
        async with open_library(shared_device, name) as library:
            assert len(library.puzzles.all()) == before
            await library.read()
            library.keep_puzzles(await library.open(library.history.matches[0]), REVIEW)
            assert len(library.puzzles.all()) == 2
    async with Managing(shared_device, "Ann", None) as me:
        await forget_me(me)
    assert len([*shared_device.glob("puzzles/*.json")]) == 1
    async with open_library(shared_device, "Bo") as library:
        assert len(library.puzzles.all()) == 2


@pytest.mark.slow
async def test_the_command_remembers_what_was_solved(shared_device):
    for first in "call 3 of 52", "call 10 of 52":
        with Command(shared_device, "puzzles", "--name", "Ann") as command:
            command.type("3", "q")
            command.expect(f"Puzzle 1 of 2. Numerica, {first}")
            command.expect("Practice is over, with 1 of 2 solved.")
            assert command.wait() == 0
    with Command(shared_device, "puzzles", "--name", "Bo") as command:
        command.expect("You have no puzzles yet.")
