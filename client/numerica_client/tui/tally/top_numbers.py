"""Entering the top numbers of those who play with a real set, one board after another."""

from functools import partial

from numerica_client.tui.offers.form import Form
from numerica_client.tui.room.session import Session
from numerica_protocol.wire.rows import Named


def enter_next(session: Session) -> None:
    if waiting := session.table.room.to_enter:
        enter_for(session, waiting[0])


def enter_for(session: Session, seat: Named) -> None:
    def ask() -> None:
        for offer in session.offers_about(seat):
            if offer.action == "enter":
                Form(session, offer, seat, then=partial(enter_next, session)).open()

    async def find_and_ask() -> None:
        if find := session.table.offer("find"):
            await session.connection.perform(find, name=seat.name)
            ask()

    # A hall's offers are only for the seats that it lists, and for those that were found.
    if any(row.seat == seat.seat for row in session.table.seats.seats):
        ask()
    else:
        session.do(find_and_ask)
