"""The menu: all that can be done in a room besides playing."""

from collections.abc import Iterable
from functools import partial

from numerica_client.tui.dialogs.chat import can_chat, open_chat
from numerica_client.tui.dialogs.menu import Choice, Menu
from numerica_client.tui.dialogs.prompt import Prompt
from numerica_client.tui.menus import questions
from numerica_client.tui.menus.quitting import ask_to_quit
from numerica_client.tui.menus.results import can_change_result, open_result_menu
from numerica_client.tui.menus.saving import open_save_menu
from numerica_client.tui.menus.seats import open_find, open_seats
from numerica_client.tui.menus.settings import open_settings
from numerica_client.tui.screens.invite import InviteScreen
from numerica_client.tui.visit import Visit
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.study import Level

LEVELS: dict[Level, str] = {
    "leaflet": "Leaflet: follows the leaflet's advice",
    "club": "Club: a fair match for a good player",
    "expert": "Expert: nearly always makes 52",
}


def open_room_menu(visit: Visit) -> None:
    visit.app.push_screen(Menu("Menu", partial(_choices, visit)))


def open_bot_menu(visit: Visit) -> None:
    choices = [Choice(label, partial(visit.ask, c.AddBot(level=level))) for level, label in LEVELS.items()]
    visit.app.push_screen(Menu("Add a bot", lambda: choices, first=1))


def _choices(visit: Visit) -> Iterable[Choice]:
    table = visit.table
    if table.room.stand_in_for == table.me.seat:
        yield Choice("Be the host again", partial(visit.ask, c.HandOver(role="host", seat=table.me.seat)))
    yield Choice("People…", partial(open_seats, visit))
    yield Choice("Settings…", partial(open_settings, visit))
    if can_chat(visit):
        yield Choice("Chat", partial(open_chat, visit))
    if visit.room_info.invite:
        yield Choice("Invite and QR code", lambda: visit.app.push_screen(InviteScreen(visit)))
        yield Choice("Find somebody…", partial(open_find, visit))
    if table.is_host:
        yield from _host_choices(visit)
    if can_change_result(table):
        yield Choice("Change the result…", partial(open_result_menu, visit))
    if table.tally:
        yield Choice("Save the record or the tally…", partial(open_save_menu, visit))
    yield Choice("Quit…", partial(ask_to_quit, visit))


def _host_choices(visit: Visit) -> Iterable[Choice]:
    room = visit.table.room
    yield Choice("Add a bot…", partial(open_bot_menu, visit))
    yield Choice("Add somebody who plays with a real set…", partial(_ask_for_name, visit))
    if visit.room_info.invite:
        yield Choice(
            "Unlock the room" if room.locked else "Lock the room", partial(visit.ask, c.Lock(locked=not room.locked))
        )
    if room.phase == "playing" or room.paused:
        yield Choice("Resume" if room.paused else "Pause", partial(visit.ask, c.Pause(paused=not room.paused)))
    if room.phase in ("playing", "entering", "between"):
        yield Choice("End the match…", partial(questions.end_match, visit))


def _ask_for_name(visit: Visit) -> None:
    text = "Their name. They play on a real board, and you enter their top numbers after each round."
    visit.app.push_screen(
        Prompt("A seat with no device", text, lambda name: visit.connection.ask(c.AddSeat(name=name)))
    )
