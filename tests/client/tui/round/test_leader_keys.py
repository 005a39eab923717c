from numerica_protocol.board import Move
from tests.support.games import NUMERICA
from tests.support.screens import comes_to, order_from, sit


async def test_a_caller_draws_sees_who_has_placed_and_goes_on(rooms):
    ada, bo = await rooms.pair(role="caller", order=order_from(NUMERICA, 9, 12))
    async with sit(ada) as me:
        await me.sees("Press d to draw.")
        await me.press("d")
        await me.sees_call(1)
        await me.sees("Waiting for Bo.", "… Bo")
        await me.press("space")
        await me.sees("! Not everybody has placed.")
        await me.click("Go on")
        await me.sees("Everybody has placed.", "✓ Bo")
        await me.press("space")
        await me.sees("Call 2 of 52", "1│ 9 12 ·", "1│9")
    assert bo.table.calls == [9, 12]


async def test_a_caller_types_numbers_from_the_box_and_takes_a_miscall_back(rooms):
    ada, bo = await rooms.pair(role="caller", calling="box", game="calculation")
    async with sit(ada) as me:
        await me.sees("Draw a counter")
        await me.press("1", "4", "enter")
        await me.sees("There is no counter 14.")
        await me.press("q", "enter")
        await me.sees_call(1)
        await me.press("b")
        await me.sees("Call 1, a Q, was taken back.")
        await me.press("1", "1", "backspace", "0", "enter")
        await comes_to(bo, lambda table: table.calls == [10])
        await me.sees_call(1)
        await me.press("g")
        await me.sees("Everybody has placed.")
        await me.press("t", "enter")
        await comes_to(bo, lambda table: table.calls == [10, 10])


async def test_a_playing_leader_s_digits_are_a_number_only_after_the_draw_key(rooms):
    ada, _ = await rooms.pair(calling="box")
    async with sit(ada) as me:
        await me.sees("press d")
        await me.press("d", "1", "2", "enter")
        await me.sees_call(1)
        await me.press("d", "3", "escape", "2")
        assert me.table.board.columns == ((), (12,), (), ())
        await me.click("Go on")
        await me.sees("Everybody has placed.")
        await me.click("d Draw")
        await me.click("7  8  9")
        await me.sees_call(2)
        assert me.table.calls == [12, 7]


async def test_a_watcher_sees_boards_as_they_stood_at_the_call(rooms):
    ada, bo = await rooms.pair(order=order_from(NUMERICA, 9, 12, 5))
    async with sit(await rooms.join(ada, "Cy", "watcher")) as me:
        ada.play(Move("hand", "c2"))
        await me.sees("Waiting for Bo.")
        assert "2│9" not in me.text
        bo.play(Move("hand", "c4"))
        await me.sees("Call 2 of 52", "2│9", "4│9")
        await me.press("v", "right")
        await me.sees("► Bo", "wants 1")


async def test_a_latecomer_watches_and_is_told_why(rooms):
    ada, _ = await rooms.pair()
    async with sit(await rooms.join(ada, "Cy")) as me:
        await me.sees("You play from the next round.")
