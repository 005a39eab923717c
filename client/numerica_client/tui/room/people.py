"""The people in a room, and what is offered about each."""

from collections.abc import Iterable
from functools import partial

from textual.content import Content

from numerica_client.table.table import Table
from numerica_client.tui.board_viewer.players_boards import open_found_board
from numerica_client.tui.drawing.text import HEADING, QUIET, line
from numerica_client.tui.offers.form import Form, menu_label
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.menu import Choice, Menu
from numerica_client.tui.widgets.prompt import Prompt
from numerica_client.wording import seat_marks
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire.offers import Offer
from numerica_protocol.wire.rows import FoundRow, SeatRow


def seat_line(table: Table, seat: SeatRow) -> Content:
    name = seat.name, HEADING if seat.seat == table.me.seat else ""
    return line(name, "  ", (", ".join(seat_marks(table, seat)), QUIET))


def known_seats(table: Table) -> list[SeatRow]:
    seats = table.seats.seats
    return seats if any(seat.seat == table.me.seat for seat in seats) else [table.me, *seats]


def open_people(session: Session) -> None:
    def choices() -> Iterable[Choice]:
        if session.table.is_hall and (find := session.table.offer("find")):
            yield Choice(f"Find one of the {session.table.seats.count:,}…", partial(open_find, session, find))
        yield from _seat_choices(session, known_seats(session.table), stays=True)

    session.app.push_screen(Menu("People", choices))


def open_find(session: Session, offer: Offer) -> None:
    async def find(name: str) -> None:
        await session.connection.perform(offer, name=name)
        if not (session.found and session.found.seats):
            raise NumericaError("Nobody here has that in their name.")

    def show() -> None:
        if found := session.found:
            # It does not stay open, since what was found goes out of date.
            text = f"The first {len(found.seats)} of {found.count:,}." * (found.count > len(found.seats))
            session.app.push_screen(Menu("Found", lambda: _seat_choices(session, found.seats, stays=False), text))

    session.app.push_screen(Prompt(offer.label, "Type a part of their name.", find, then=show))


def open_seat(session: Session, seat: SeatRow) -> None:
    def choices() -> Iterable[Choice]:
        if isinstance(seat, FoundRow) and seat.board:
            yield Choice("Look at their board", partial(open_found_board, session, seat))
        for offer in session.offers_about(seat):
            yield Choice(menu_label(offer), Form(session, offer, seat).open)

    nothing = f"You cannot change anything for {seat.name}."
    session.show(Menu(seat.name, choices), lambda: "" if any(choices()) else nothing)


def _seat_choices(session: Session, seats: Iterable[SeatRow], stays: bool) -> list[Choice]:
    return [Choice(seat_line(session.table, seat), partial(open_seat, session, seat), stays) for seat in seats]
