"""The app draws any game from its rules alone."""

from numerica_client.tui.replay.app import ReplayApp
from numerica_protocol.files.record_file import read_record
from tests.support.games import ZIGZAG
from tests.support.screens import FakeClock, User, sit


async def test_an_invented_game_is_played_and_replayed(rooms, zigzag, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    perfect_order = [(stack, number) for stack, each in enumerate(ZIGZAG.sequences, 1) for number in each[1:]]
    ada = await rooms.host(game="zigzag", order=[number for _, number in perfect_order])
    async with sit(ada) as me:
        await me.sees("ZIGZAG", "Game Zigzag")
        await me.press("enter")
        await me.sees("Call 1 of 19", "In the box: 18", "5 [3] 1 6 4")
        await me.press("question_mark")
        await me.sees("23 is perfect.")
        await me.press("escape")
        for call, (stack, _) in enumerate(perfect_order, 1):
            await me.sees_call(call)
            await me.press("s")
            if me.app.room.view.is_asking:
                await me.press(str(stack))
        await me.sees("A perfect 23!", "6 + 6 + 6 + 5 = 23", "c 23 possible?")
        await me.press("k", "enter")
        await me.sees("Saved as")
    monkeypatch.undo()
    async with ReplayApp(read_record(next(tmp_path.glob("*.json")).read_bytes()), FakeClock()).run_test() as pilot:
        me = User(pilot)
        await me.press("end")
        await me.sees("Zigzag", "Call 19 of 19", "Score 23")


async def test_junior_shows_and_takes_only_its_own_numbers(rooms):
    ada, _ = await rooms.pair(game="junior", calling="box")
    async with sit(ada) as me:
        await me.sees("In the box: 28", "1 ●●●● 5 ●●●●", "7 ●●●●")
        await me.press("d", "8", "enter")
        await me.sees("There is no counter 8. Type 1 to 7.")
        assert me.text.endswith("Esc Cancel 1 2 3 4 5 6 7")
        await me.press("7", "enter")
        await me.sees("Call 1 of 28")
