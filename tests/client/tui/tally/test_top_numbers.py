import asyncio

from numerica_protocol.wire import commands as c
from tests.support.screens import comes_to, play_round, sit


async def test_a_seat_with_no_device_gets_its_top_numbers_entered(rooms):
    ada = await rooms.host()
    async with sit(ada) as me:
        await me.press("m")
        await me.click("real set")
        await me.answer("Gran")
        await me.sees("Gran no device")
    await ada.start()
    playing = asyncio.create_task(play_round(ada))
    await comes_to(ada, lambda table: table.phase == "entering")
    async with sit(ada) as me:
        await me.sees("Gran")
        await me.press("enter")
        await me.answer("K, ９ 4 0")
        await me.sees("Gran scores 13 + 9 + 4 + 0 = 26.")
        await me.press("y")
        await me.sees("Gran 13 + 9 + 4 + 0 = 26 entered")
    await playing


async def test_a_real_set_that_a_hall_does_not_list_is_entered(rooms):
    ada = await rooms.host(role="caller", game="junior")
    await ada.ask(c.AddSeat(name="Gran"))
    for number in range(50):
        await rooms.join(ada, f"Guest {number}", "watcher")
    await ada.start()
    for _ in range(28):
        await ada.draw()
    await comes_to(ada, lambda table: table.phase == "entering" and table.is_hall)
    async with sit(ada) as me:
        await me.press("enter")
        await me.answer("7 7 2 0")
        await me.press("y")
        await me.sees("Gran 7 + 7 + 2 + 0 = 16")
