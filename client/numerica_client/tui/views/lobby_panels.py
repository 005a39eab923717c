"""The lobby's lists. A click on a row opens its menu."""

from functools import partial

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.counters import BRASS, IVORY, disc
from numerica_client.tui.drawing.ink import QUIET, beside, heading, line
from numerica_client.tui.menus.seats import open_seat, open_seats, seat_line
from numerica_client.tui.menus.settings import setting_choices
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Lines, Row


def banner(visit: Visit, size: Size) -> list[Content]:
    """The game's name, spelled in counters."""
    name = visit.table.rules.title.upper()
    discs = [disc(letter, (BRASS, IVORY)[place % 2]) for place, letter in enumerate(name)]
    return beside(discs, min(8, size.width // len(name))) if size.width >= 7 * len(name) else []


def seats(visit: Visit, size: Size) -> Lines:
    table = visit.table
    here = [seat for seat in table.seats.seats if seat.status == "seated"]
    most = max(2, visit.app.size.height - 17)
    shown = here if len(here) <= most else here[1 - most :]
    count = table.seats.count if table.is_hall else len(here)
    yield heading(f"At the table: {count:,}", size.width)
    for seat in shown:
        yield Row(seat_line(table, seat), partial(open_seat, visit, seat))
    if count > len(shown):
        yield Row(line((f"and {count - len(shown):,} more: press o", QUIET)), partial(open_seats, visit))


def settings(visit: Visit, size: Size) -> Lines:
    yield heading("Settings", size.width)
    for choice in setting_choices(visit):
        yield Row(line(choice.label), choice.action) if visit.table.is_host else line(choice.label)
