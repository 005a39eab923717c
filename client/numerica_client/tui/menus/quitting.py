"""Quitting, which concerns others too when the room runs in this process."""

from collections.abc import Iterable
from functools import partial

from numerica_client.front_end import QuitChoice
from numerica_client.tui.dialogs.menu import Choice, Menu
from numerica_client.tui.menus import questions
from numerica_client.tui.visit import Visit


class QuitMenu(Menu):
    outlasts_round = True


def interrupt(visit: Visit) -> None:
    """Ctrl-C. It asks only before stopping other people's game, and a second one is the answer."""
    if _others_depend(visit) and not isinstance(visit.app.screen, QuitMenu):
        ask_to_quit(visit)
    else:
        visit.app.exit(_usual_parting(visit))


def ask_to_quit(visit: Visit) -> None:
    text = "The room runs on this computer, and others are in it. Ctrl-C stops and saves." * _others_depend(visit)
    stay = len(list(_choices(visit))) - 1
    visit.app.push_screen(QuitMenu("Quit", partial(_choices, visit), text, first=stay * _others_depend(visit)))


def _choices(visit: Visit) -> Iterable[Choice]:
    leave, keep_seat = partial(visit.app.exit, "leave"), partial(visit.app.exit, "keep_seat")
    if _others_depend(visit):
        yield Choice("Leave my seat and keep the room running", partial(questions.leave, visit))
        yield Choice("Stop and save", keep_seat)
    elif visit.room_info.runs_room:
        yield Choice("Quit" if visit.table.phase == "over" else "Stop and save", keep_seat)
    elif _usual_parting(visit) == "leave":
        yield Choice("Leave the room", leave)
    else:
        yield Choice("Quit, and keep my seat to come back to", keep_seat)
        yield Choice("Leave for good (my scores stay)", partial(questions.leave, visit))
    yield Choice("Stay", lambda: None)


def _usual_parting(visit: Visit) -> QuitChoice:
    nothing_to_keep = visit.table.me.role == "watcher" or visit.table.phase == "over"
    return "leave" if nothing_to_keep and not visit.room_info.runs_room else "keep_seat"


def _others_depend(visit: Visit) -> bool:
    return visit.room_info.runs_room and visit.table.has_company
