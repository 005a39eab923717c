"""Every question that is asked before a command that cannot be undone."""

from functools import partial

from numerica_client import confirmations
from numerica_client.tui.dialogs.confirm import Confirm, Question
from numerica_client.tui.visit import Visit
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.rows import Named


def _ask_first(visit: Visit, title: str, text: str, command: c.SeatCommand, no: str = "No") -> None:
    visit.app.push_screen(Confirm(Question(title, text, title, no), partial(visit.ask, command)))


def play_on(visit: Visit) -> None:
    if visit.table.phase == "over":
        _ask_first(visit, "Start a rematch", confirmations.rematch(), c.Start(), "Not yet")
    else:
        text = "The boards and reviews of this round will be gone. Its scores stay."
        _ask_first(visit, f"Start round {visit.table.room.round + 1}", text, c.Start(), "Not yet")


def end_match(visit: Visit) -> None:
    _ask_first(visit, "End the match", confirmations.end_match(visit.table), c.EndMatch(), "Play on")


def skip_entries(visit: Visit) -> None:
    _ask_first(visit, "Tally without them", confirmations.skip_entries(visit.table), c.SkipEntries())


def make_host(visit: Visit, seat: Named) -> None:
    _ask_first(visit, "Make them the host", confirmations.make_host(seat.name), c.HandOver(role="host", seat=seat.seat))


def give_seat(visit: Visit, seat: Named, heir: Named) -> None:
    text = confirmations.give_seat(seat.name, heir.name)
    _ask_first(visit, "Give the seat", text, c.GiveSeat(seat=seat.seat, to=heir.seat))


def remove(visit: Visit, seat: Named) -> None:
    _ask_first(visit, "Remove them", confirmations.remove(seat.name), c.Remove(seat=seat.seat))


def strike(visit: Visit, seat: Named) -> None:
    _ask_first(visit, "Strike them", confirmations.strike(seat.name), c.Strike(seat=seat.seat))


def leave(visit: Visit) -> None:
    question = Question("Leave", confirmations.leave(), "Leave for good", "Stay")
    visit.app.push_screen(Confirm(question, partial(visit.app.exit, "leave"), outlasts_round=True))
