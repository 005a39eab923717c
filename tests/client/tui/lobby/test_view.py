from numerica_client.front_end import RoomInfo
from numerica_client.qr import qr_lines
from numerica_protocol.wire import commands as c
from tests.support.screens import comes_to, sit

ODD_NAMES = ["[/b] [red]x", "👩‍👩‍👧 家族", "a\\[b] $x\\"]


async def test_the_invite_shows_with_its_qr_code_where_that_fits_and_else_on_a_key(rooms):
    ada = await rooms.host()
    code = [" ".join(row.split()) for row in qr_lines(ada.invite)]
    others = tuple(f"http://other-{number}.example:5213/KWTBR" for number in range(4))
    async with sit(ada, room_info=RoomInfo(ada.invite, others)) as me:
        await me.sees(
            f"numerica join {ada.invite}", *others, "Deal shuffled", "This invite works only on this computer."
        )
        assert "Scan to join" not in me.text
        await me.press("i")
        await me.sees(*code, "only on this computer")
        await me.press("escape")
        await me.pilot.resize_terminal(120, 30)
        await me.sees("At the table", *code)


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
