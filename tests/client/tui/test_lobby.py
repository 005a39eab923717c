import asyncio

import pytest

from numerica_client.connection.connection import Connection
from numerica_client.front_end import RoomInfo
from numerica_client.qr import qr_lines
from numerica_client.tui.menus.entries import read_tops
from numerica_client.tui.menus.figures import read_figure
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire import commands as c
from tests.support.screens import comes_to, play_round, sit

ODD_NAMES = ["[/b] [red]x", "👩‍👩‍👧 家族", "a\\[b] $x\\"]


async def test_the_invite_shows_with_its_qr_code_where_that_fits_and_else_on_a_key(rooms):
    ada = await rooms.host()
    code = [" ".join(row.split()) for row in qr_lines(ada.invite)]
    others = tuple(f"http://other-{number}.example:5213/KWTBR" for number in range(4))
    async with sit(ada, room_info=RoomInfo(ada.invite, others)) as me:
        await me.sees(f"numerica join {ada.invite}", *others, "Deal shuffled")
        assert "Scan to join" not in me.text
        await me.press("i")
        await me.sees(*code)
        await me.press("escape")
        await me.pilot.resize_terminal(120, 30)
        await me.sees("At the table", *code)


async def test_the_host_changes_settings_adds_a_bot_and_starts(rooms):
    async with sit(await rooms.host()) as me:
        await me.click("Game")
        await me.sees("Game Calculation")
        await me.click("Clock")
        await me.click("another number")
        await me.answer("0")
        await me.sees("! Type a number from 1 to 600.")
        await me.answer("450,5")
        await me.sees("Clock 450.5 s")
        await me.press("s")
        await me.click("Deal")
        await me.click("a numbered deal")
        await me.answer("123456789")
        await me.sees("Deal number 123456789")
        await me.press("escape", "b", "up", "enter")
        await me.sees("Leaflet bot")
        await me.press("enter")
        await me.sees("Call 1 of 48")


async def test_the_host_removes_restores_locks_and_hands_over(rooms):
    ada = await rooms.host()
    await rooms.join(ada)
    await rooms.join(ada, "Cy")
    async with sit(ada) as me:
        await me.press("m")
        await me.click("Lock the room")
        await me.sees("Locked")
        await me.press("o")
        await me.click("Bo")
        await me.click("Remove")
        await me.sees("Remove Bo?", "► No")
        await me.press("y")
        await me.click("Bo  removed")
        await me.click("Let them back in")
        await me.sees("Bo away")
        await me.click("Cy")
        await me.click("Extra time")
        await me.answer("15")
        await me.click("Cy  15 seconds extra")
        await me.click("Make them the host")
        await me.sees("Make Cy the host?", "► No")
        await me.press("y")
        await me.sees("Cy host")


async def test_a_player_picks_a_team(rooms):
    ada = await rooms.host(partners="players")
    await ada.ask(c.SetTeam(seat=ada.table.me.seat, team=3))
    async with sit(await rooms.join(ada)) as me:
        await me.click("Bo  you")
        await me.click("Pick a team")
        await me.click("Team 3  Ada")
        await me.sees("Bo you, team 3", "Waiting for Ada to start.")


async def test_the_host_gives_an_absent_seat_to_a_newcomer(rooms):
    ada, bo = await rooms.pair()
    await bo.close()
    async with sit(ada) as me:
        await me.sees("× Bo")
        await me.press("m", "enter")
        await me.click("Bo  away")
        await me.click("Give their seat")
        cy = await rooms.join(ada, "Cy")
        wall = c.Join(room=ada.table.code, name="Wall", role="watcher", screen=True)
        rooms.connections.append(await Connection.open(ada.link.invite, wall))
        await comes_to(ada, lambda table: table.seats.count == 4)
        await me.sees("Cy plays from the next round")
        await me.press("enter")
        await me.sees("Give Bo's seat to Cy?", "► No")
        await me.press("y")
        await comes_to(cy, lambda table: table.me.name == "Bo" and table.board)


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


async def test_names_and_chat_show_as_typed_everywhere(rooms):
    ada = await rooms.host(ODD_NAMES[0])
    guests = [await rooms.join(ada, name) for name in ODD_NAMES[1:]]
    async with sit(ada, size=(120, 36)) as me:
        await me.sees(*ODD_NAMES)
        for name in ODD_NAMES[1:]:
            await me.press("o")
            await me.click(name)
            await me.sees(f"─ {name} ─", "Remove")
            await me.press("escape", "escape")
        await me.press("t")
        await me.answer("[b]hi[/i]")
        await comes_to(guests[0], lambda table: table.chat)
        await guests[1].ask(c.Chat(text="[/] 1 s"))
        await me.sees(f"{ODD_NAMES[0]}: [b]hi[/i]", f"{ODD_NAMES[2]}: [/] 1 s")
        await me.press("enter")
        await me.sees("Call 1 of", *(f"… {name}" for name in ODD_NAMES))


async def test_a_hall_shows_counts_and_my_row_and_finds_anybody(rooms):
    ada = await rooms.host()
    for number in range(55):
        last = await rooms.join(ada, f"Guest {number}")
    async with sit(last) as me:
        await me.sees("At the table: 56")
        await ada.start()
        await me.sees("… Guest 54", "of 56 players", "0 placed")
        await me.press("m")
        await me.click("Find")
        await me.answer("nobody")
        await me.sees("Nobody here")
        await me.answer("guest 23")
        await me.click("Guest 23")
        await me.click("Look at their board")
        await me.sees("► Guest 23")


@pytest.mark.parametrize(("text", "fault"), [("1 2 3", "four numbers are needed"), ("1 2 3 14", '"14" is not')])
def test_wrong_top_numbers_are_refused_by_name(text, fault):
    with pytest.raises(NumericaError, match=fault):
        read_tops(text)


@pytest.mark.parametrize("text", ["", "nan", "inf", "2.5", "101", "9" * 5000])
def test_a_figure_must_be_within_its_bounds(text):
    with pytest.raises(NumericaError, match="whole number from 1 to 100"):
        read_figure(text, (1, 100), whole=True)
