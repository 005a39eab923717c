"""Changing the result of a match: correcting an entered score, and striking somebody or putting them back."""

from collections.abc import Iterable
from functools import partial

from numerica_client.table.table import Table
from numerica_client.tui.dialogs.menu import Choice, Menu
from numerica_client.tui.menus import questions
from numerica_client.tui.menus.entries import ask_for_tops
from numerica_client.tui.visit import Visit
from numerica_client.wording import round_scores
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.rows import Named, SeatRow


def can_change_result(table: Table) -> bool:
    return table.is_tallied and (table.is_host or (table.can_enter and bool(_real_sets(table))))


def open_result_menu(visit: Visit) -> None:
    def choices() -> Iterable[Choice]:
        table = visit.table
        for seat in _real_sets(table):
            yield from _correction(visit, seat)
        if table.tally:
            for named in (*table.tally.struck, *table.tally.scores):
                yield from _striking(visit, named)

    text = "Everybody gets the new tally." + " Find somebody, in the menu, reaches the rest." * visit.table.is_hall
    visit.app.push_screen(Menu("Change the result", choices, text))


def result_choices(visit: Visit, seat: SeatRow) -> Iterable[Choice]:
    if seat.kind == "no_device":
        yield from _correction(visit, seat)
    if seat.role == "player":
        yield from _striking(visit, seat)


def _real_sets(table: Table) -> list[Named]:
    """Also those who have no row, since the tally went on without them."""
    rows = table.tally.scores if table.tally else []
    seats: list[Named] = [row for row in rows if row.kind == "no_device"]
    seats += [row for row in table.seats.seats if row.kind == "no_device" and row.status == "seated"]
    return list({seat.seat: seat for seat in seats}.values())


def _correction(visit: Visit, seat: Named) -> Iterable[Choice]:
    if visit.table.is_tallied and visit.table.can_enter:
        yield Choice(f"Correct {seat.name}'s top numbers…", partial(_choose_round, visit, seat))


def _striking(visit: Visit, seat: Named) -> Iterable[Choice]:
    table = visit.table
    if not (table.is_host and table.is_tallied and (tally := table.tally)):
        return
    if any(struck.seat == seat.seat for struck in tally.struck):
        yield Choice(f"Put {seat.name} back in the result", partial(visit.ask, c.Strike(seat=seat.seat, struck=False)))
    elif tally.players > 1 and (table.is_hall or any(row.seat == seat.seat for row in tally.scores)):
        yield Choice(f"Strike {seat.name} from the result…", partial(questions.strike, visit, seat))


def _choose_round(visit: Visit, seat: Named) -> None:
    if (tally := visit.table.tally) is None:
        return
    if tally.round == 1:
        ask_for_tops(visit, seat, 1)
        return
    row = next((row for row in tally.scores if row.seat == seat.seat), None)
    scores = dict(enumerate(round_scores(row) if row else [], 1))
    choices = [
        Choice(f"Round {number}  {scores.get(number, '')}", partial(ask_for_tops, visit, seat, number))
        for number in range(1, tally.round + 1)
    ]
    visit.app.push_screen(Menu(f"Which of {seat.name}'s rounds?", lambda: choices, first=tally.round - 1))
