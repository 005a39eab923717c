"""The open call, its clock, the calls before it, and what is left in the box."""

from math import ceil

from textual.content import Content
from textual.geometry import Size

from numerica_client.table.table import Table
from numerica_client.tui.drawing.big_counter import big_counter, scale_for
from numerica_client.tui.drawing.box import box_lines
from numerica_client.tui.drawing.counters import IVORY
from numerica_client.tui.drawing.text import HEADING, OUTLINE, QUIET, STRONG, TROUBLE, centred, heading, line
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.panel import Lines

HURRY_SECONDS = 5
LAST_CALL_CLOCKS = 3


def call_title(table: Table) -> str:
    return f"Call {table.call.index} of {table.rules.calls}" if table.call else "No call yet"


def called(session: Session, size: Size) -> Lines:
    table = session.table
    label = table.rules.label(table.call.number) if table.call else "?"
    in_hand = table.call is not None and (table.board is None or table.board.hand is not None)
    yield centred((call_title(table), HEADING), size.width)
    for row in big_counter(label, scale_for(size.width, size.height - 1), in_hand):
        yield centred(row, size.width)


def clock(session: Session, size: Size) -> Lines:
    """Without a clock, the calls just before."""
    table = session.table
    left, whole = table.seconds_left(), table.room.settings.clock
    if left is None or whole is None:
        before = " ".join(map(table.rules.label, table.calls[-2 : -2 - size.width // 6 : -1]))
        return [centred((f"earlier: {before}" if before else "", QUIET), size.width)]
    whole = whole * (LAST_CALL_CLOCKS if table.is_last_call else 1) + table.me.extra_time
    figure = "paused" if table.room.paused else f"{ceil(left):>3}s"
    length = size.width - len(figure) - 2
    filled = min(length, ceil(length * left / whole))
    style = TROUBLE if left <= HURRY_SECONDS else HEADING
    return [line(("━" * filled, style), ("┄" * (length - filled), OUTLINE), (f" {figure}", style))]


def box(session: Session, size: Size) -> Lines:
    return box_lines(session.table.rules, session.table.in_box, size.width)


def calls_so_far(session: Session, size: Size) -> Lines:
    """In tens, so that a call that a refusal names by its index is easy to find."""
    rules, calls = session.table.rules, session.table.calls
    cell = max(3, min(5, (size.width - 3) // 10))
    cells = [line((f"{rules.label(number):>{cell - 1}} ", STRONG)) for number in calls]
    if calls:
        cells[-1] = cells[-1].stylize(IVORY.style)
    cells += [line((f"{'·':>{cell - 1}} ", OUTLINE))] * (rules.calls - len(calls))
    firsts = range(0, rules.calls, 10)
    if size.height <= len(firsts) or size.width < 3 + 10 * cell:
        return
    yield heading("Calls so far", size.width)
    for first in firsts:
        yield line((f"{first + 1:>2}│", OUTLINE), Content().join(cells[first : first + 10]))
