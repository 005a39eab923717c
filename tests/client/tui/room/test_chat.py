from textual import events

from numerica_protocol.wire import commands as c
from tests.support.screens import comes_to, sit


async def test_chat_keeps_a_pasted_second_line_a_refused_line_and_a_draft(rooms):
    ada = await rooms.host()
    async with sit(await rooms.join(ada)) as me:
        await me.press("t")
        me.app.post_message(events.Paste("one\r\ntwo"))
        await me.sees("one two")
        await ada.start()
        await ada.ask(c.Configure(settings={"chat": False}))
        await me.press("enter")
        await me.sees("! The host has turned chat off.", "one two")
        await ada.ask(c.Configure(settings={"chat": True}))
        await me.press("escape")
        await me.sees("t Chat")
        await me.press("t", "s", "enter")
        await comes_to(ada, lambda table: table.chat)
        assert ada.table.chat[0].text == "one twos"
