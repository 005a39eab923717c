"""Finding seats by name, which is the way to reach anybody in a hall."""

from numerica_protocol.text import tidy
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.room import views
from numerica_server.room.permissions import offers_for
from numerica_server.room.room import Room
from numerica_server.room.state import Seat

MOST_FOUND = 20


def find(room: Room, seat: Seat, command: c.Find) -> None:
    wanted = tidy(command.name).casefold()
    matches = [other for other in room.state.seats.values() if wanted in other.name.casefold()]
    matches.sort(key=lambda other: other.name.casefold() != wanted)
    found = matches[:MOST_FOUND]
    offers = tuple(offer for offer in offers_for(room, seat, found) if offer.seats is not None)
    room.tell(seat.id, m.Found(seats=[views.found(room, other) for other in found], count=len(matches), offers=offers))
