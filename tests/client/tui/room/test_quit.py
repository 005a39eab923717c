import pytest

from numerica_client.front_end import RoomInfo
from tests.support.screens import sit


@pytest.mark.parametrize(
    ("keys", "quit_choice"),
    [(["down", "enter", "y"], "leave"), (["up", "enter"], "keep_seat"), (["ctrl+c"], "keep_seat")],
)
async def test_a_host_whose_room_has_guests_is_asked_what_becomes_of_it(rooms, keys, quit_choice):
    ada, _ = await rooms.pair()
    async with sit(ada, room_info=RoomInfo(ada.invite, runs_room=True)) as me:
        await me.press("ctrl+c")
        await me.sees("Leave my seat and keep the room running", "Stop and save")
        await me.press(*keys)
        assert await me.quit_choice() == quit_choice


@pytest.mark.parametrize(("role", "quit_choice"), [("player", "keep_seat"), ("watcher", "leave")])
async def test_ctrl_c_quits_a_guest_at_once_even_while_typing(rooms, role, quit_choice):
    async with sit(await rooms.join(await rooms.host(), role=role)) as me:
        await me.press("t", "ctrl+c")
        assert await me.quit_choice() == quit_choice
