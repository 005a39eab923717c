from numerica_client.tui.replay.app import ReplayApp
from tests.support.records import kept_record
from tests.support.screens import FakeClock, User


async def test_a_record_is_stepped_through_by_move_call_player_and_round():
    record = kept_record()
    first = record.rounds[0]
    app = ReplayApp(record, FakeClock())
    async with app.run_test() as pilot:
        me = User(pilot)
        await me.sees("Call 1 of 52", "The call is a 3.", "► Ada")
        await me.press("right")
        await me.sees("3 to column")
        await me.press("down", "down", "p")
        await me.sees("Call 3 of 52", "► Zoë")
        await me.press("end")
        await me.sees(f"Score {first.boards[1].score}")
        await me.click("Gran")
        await me.sees("only the stacks are known")
        await me.press("r")
        await me.sees("Round 2 of 3")
        await me.press("ctrl+c")
    assert app.return_code == 0
