"""Which socket sits on which seat of a room, and what is held for each until the room's events are stored."""

import asyncio
from collections.abc import Callable, Collection

from numerica_protocol.wire import messages as m
from numerica_server.live.batch import Batch
from numerica_server.live.guest import Guest
from numerica_server.live.journal import BUSY_GUESTS
from numerica_server.live.services import Services
from numerica_server.room import seating, views
from numerica_server.room.room import Group, Reseat, Room, Told, pieces_of


class Audience:
    __slots__ = ("_on_batch", "_services", "batch", "empty_since", "guests")

    def __init__(self, services: Services, on_batch: Callable[[], None]) -> None:
        self.guests: dict[int, Guest] = {}
        self.batch: Batch | None = None
        """What has been held since the last commit began."""
        self.empty_since = asyncio.get_running_loop().time()
        self._services, self._on_batch = services, on_batch

    def open_batch(self) -> Batch:
        if self.batch is None:
            self.batch = Batch()
            self._on_batch()
        return self.batch

    def hold_outbox(self, room: Room) -> None:
        batch, guests = self.batch or self.open_batch(), self.guests
        for to, told in room.outbox:
            if type(told) is bytes and type(to) is int and to in guests:
                batch.held[guests[to]].append(told)
            elif seats := self._seats(room, to):
                self._hold(room, seats, told)
        room.outbox.clear()

    def bind(self, room: Room, guest: Guest, seat: int) -> None:
        guest.seat, self.guests[seat] = seat, guest
        self._services.journal.guests += 1
        welcome = views.welcome(room, seat, guest.token, self._services.invite(room.state.code))
        held = self.open_batch().held[guest]
        held.append(m.write_message(welcome))
        # A client takes the clock of a welcome to be running, unless the room is paused.
        if not room.presence.people and room.clock_left() is not None:
            held.append(m.write_message(views.clock(room)))

    def unbind(self, seat: int) -> Guest:
        self.empty_since = asyncio.get_running_loop().time()
        self._services.journal.guests -= 1
        return self.guests.pop(seat)

    def empty(self, committing: Batch | None) -> list[Guest]:
        """Drop what is held. Returns everybody who is seated or was still waiting for a goodbye."""
        leaving = [guest for batch in (committing, self.batch) if batch for guest in batch.closing]
        self.batch = None
        return [*map(self.unbind, list(self.guests)), *leaving]

    def reconnect(self, room: Room) -> None:
        """To a room that was folded afresh, in which not every seat may have been stored."""
        for seat, guest in list(self.guests.items()):
            stored = room.state.seats.get(seat)
            if stored and stored.token_hash == seating.hashed(guest.token):
                seating.connect(room, stored)
            else:
                self.unbind(seat).socket.close()
        room.untold.progress = True

    def _seats(self, room: Room, to: int | Group) -> Collection[int]:
        if isinstance(to, int):
            return [to] if to in self.guests else []
        return room.among(to, self.guests)

    def _hold(self, room: Room, seats: Collection[int], told: Told) -> None:
        if isinstance(told, Reseat):
            for seat in seats:
                self.bind(room, self.unbind(seat), told.seat)
            return
        batch, guests = self.open_batch(), self.guests
        held, pieces = batch.held, pieces_of(told)
        for seat in seats:
            held[guests[seat]] += pieces
        if type(told) is m.Bye:
            batch.closing += [self.unbind(seat) for seat in list(seats)]
        elif type(told) is m.Call and len(seats) >= BUSY_GUESTS:
            self._services.journal.hurry()
