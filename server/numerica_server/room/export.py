"""Saving the match so far. The room only settles whose rows a seat may have, and the file is built from the archive.

A ticket says that much to any server that has the archive: `RESULT.ROUNDS.SEAT.EXPIRES.SIGNATURE`, with seat 0 for all.
"""

import hmac
from typing import NamedTuple

from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import FileFormat, Separator
from numerica_server.room.room import FileWanted, Room
from numerica_server.room.state import Seat, State

TICKET_SECONDS = 300


class Ticket(NamedTuple):
    result: str
    rounds: int
    seat: int
    expires: int

    @classmethod
    def read(cls, text: str) -> "Ticket":
        """Of text that has the form of one. It may still be forged."""
        result, *numbers, _ = text.split(".")
        return cls(result, *map(int, numbers))

    def signed(self, key: str) -> str:
        terms = ".".join(map(str, self))
        return f"{terms}.{_signature(key, terms)}"

    def wanted(self, kind: FileFormat, separator: Separator) -> FileWanted:
        return FileWanted(self.result, (self.seat,) if self.seat else None, kind, separator, self.rounds)


def export(room: Room, seat: Seat, command: c.Export) -> None:
    state = room.state
    own_only = room.results.is_cut_short and seat.id != state.host
    expires = int(room.chance.time()) + TICKET_SECONDS
    ticket = Ticket(state.result_id, len(state.tallied), seat.id if own_only else 0, expires)
    if command.by_ticket:
        name = file_name(state.tallied[0].rules.game, state.match_day, state.code, state.match, command.format)
        signed = ticket.signed(ticket_key(state))
        room.tell(seat.id, m.FileTicket(format=command.format, separator=command.separator, name=name, ticket=signed))
    else:
        room.tell(seat.id, ticket.wanted(command.format, command.separator))


def ticket_key(state: State) -> str:
    """The archive keeps it with the match's result, and shows it to nobody."""
    return _signature(state.secret, f"tickets for {state.result_id}")


def file_name(game: str, day: str, room: str, match: int, kind: FileFormat) -> str:
    return f"{game}-{day}-{room}-{match}.{'csv' if kind == 'csv' else 'json'}"


def _signature(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()[:32]
