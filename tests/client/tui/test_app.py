from rich.segment import Segment

from numerica_client.connection.link import LinkState
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from tests.support.screens import sit


async def test_the_app_ends_when_the_seat_is_gone(rooms):
    ada, bo = await rooms.pair()
    async with sit(bo) as me:
        await ada.ask(c.Remove(seat=bo.table.me.seat))
        assert await me.quit_choice() == "ended"


async def test_trouble_with_the_link_or_the_store_is_said(rooms):
    _, bo = await rooms.pair()
    async with sit(bo) as me:
        bo.link._change(LinkState("down", "The connection is lost."))
        await me.sees("! The connection is lost.")
        bo.link._change(LinkState("up", "Connected again."))
        await me.sees("Connected again.")
        assert "is lost" not in me.text
        me.session.hear(m.Error(code="unavailable", message="The disk is full.", id=1))
        await me.sees("! The disk is full. Your move is kept")


async def test_no_color_leaves_no_colour_at_all(rooms, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    ada, _ = await rooms.pair()
    async with sit(ada) as me:
        await me.sees_call(1)
        panels = me.app.screen.query("Panel")
        lines = [strip for panel in panels for strip in panel.render_lines(panel.outer_size.region)]
        styles = {segment.style for strip in lines for segment in Segment.simplify(strip) if segment.style}
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)
        assert any(style.reverse for style in styles), "counters are still solid"


async def test_a_tiny_terminal_breaks_nothing(rooms):
    ada, _ = await rooms.pair(clock=600)
    async with sit(ada, size=(12, 5)) as me:
        await me.press("question_mark", "escape", "m", "escape")
        await me.pilot.resize_terminal(80, 24)
        await me.sees("Call 1 of 52", "wants 1")
