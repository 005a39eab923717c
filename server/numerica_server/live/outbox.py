"""Which socket sits on which seat of a room, and what is held for each until the room's events are stored."""

import asyncio
from collections.abc import Callable, Collection, Generator
from functools import partial

from numerica_protocol.errors import Refusal
from numerica_protocol.inputs import setting_inputs
from numerica_protocol.wire import messages as m
from numerica_server.live.archiving import Archiving
from numerica_server.live.batch import Batch
from numerica_server.live.encoding import ACK, tally_writer
from numerica_server.live.guest import Guest
from numerica_server.live.journal import BUSY_GUESTS
from numerica_server.live.saving import Saving
from numerica_server.live.services import Services
from numerica_server.live.updates import Updates
from numerica_server.room import returning, views
from numerica_server.room.room import Ack, FileWanted, ForEach, Group, Reseat, Room
from numerica_server.room.tally import Tally
from numerica_server.room.tokens import hashed
from numerica_server.slices import Steps, slices


class Outbox:
    __slots__ = ("_on_batch", "_services", "batch", "empty_since", "guests", "updates")

    def __init__(self, services: Services, room: Room, on_batch: Callable[[], None]) -> None:
        self.guests: dict[int, Guest] = {}
        self.batch: Batch | None = None
        """What has been held since the last commit began."""
        self.empty_since = asyncio.get_running_loop().time()
        self.updates = Updates(room)
        self._services, self._on_batch = services, on_batch

    def open_batch(self) -> Batch:
        if self.batch is None:
            self.batch = Batch()
            self._on_batch()
        return self.batch

    def hold_move(self, room: Room, guest: Guest) -> bool:
        """As `hold`, for a room that has only an ack to tell. False if it has more, and then it does nothing."""
        if len(room.outbox) != 1:
            return False
        batch = self.batch or self.open_batch()
        batch.events += room.events
        room.events.clear()
        batch.held[guest].append(ACK % room.outbox.pop()[1])
        return True

    def hold(self, room: Room, archiving: Archiving) -> Steps:
        """Take the room's events and messages into the open batch."""
        batch, outbox = self.batch or self.open_batch(), room.outbox
        self.updates.note(room.events)
        batch.events += room.events
        room.events, room.outbox = [], []
        yield
        for to, told in outbox:
            if isinstance(told, Ack):
                self._hold_for(self._seats(room, to), ACK % told)
            elif isinstance(told, Tally):
                yield from told.prepare()
                yield from archiving.add_result(batch.rows, told)
                yield from self._hold_for_each(self._seats(room, to), tally_writer(told))
            elif isinstance(told, ForEach):
                yield
                yield from self._hold_for_each(self._seats(room, to), partial(_written, told))
            elif isinstance(told, FileWanted):
                batch.savings += [Saving(self.guests[seat], told) for seat in self._seats(room, to)]
            else:
                self._hold_message(room, to, told)

    def hold_updates(self, room: Room) -> Generator[None, None, float]:
        """Returns when more are due."""
        chat = self.updates.unsent_chat
        written, offered, due = self.updates.take()
        if chat and not self.updates.unsent_chat:
            self.open_batch().chat += tuple(chat)
        for to, data in written:
            yield
            self._hold_for(self._seats(room, to), data)
        if offered:
            yield from self._hold_for_each(offered, self.updates.new_offers)
        return due

    def bind(self, room: Room, guest: Guest, seat: int) -> None:
        guest.seat, self.guests[seat] = seat, guest
        self._services.journal.guests += 1
        code = room.state.attempt.challenge if room.state.attempt else room.state.code
        welcome = self.updates.welcome(seat, guest.token, self._services.invite(code))
        welcome.settings = setting_inputs() if guest.wants_descriptions else None
        welcome.ssh_door = self._services.ssh_door
        welcome.link_code, guest.link_code = guest.link_code, None
        self._hold_for([seat], m.write_message(welcome))
        # A client takes the clock of a welcome to be running, unless the room is paused.
        if not room.presence.people and room.clock_left() is not None:
            self._hold_for([seat], m.write_message(views.clock(room)))

    def unbind(self, seat: int) -> Guest:
        self.empty_since = asyncio.get_running_loop().time()
        self._services.journal.guests -= 1
        return self.guests.pop(seat)

    def empty(self, committing: Batch | None) -> list[Guest]:
        """Drop what is held. Returns everybody who is seated or was still waiting for a goodbye."""
        leaving = [guest for batch in (committing, self.batch) if batch for guest in batch.closing]
        self.batch = None
        return [*map(self.unbind, list(self.guests)), *leaving]

    def refuse(self, committing: Batch | None, refusal: Refusal) -> None:
        """Drop what is held, as `Batch.refuse` does. The open batch was decided on events that may not exist."""
        dropped, self.batch = [batch for batch in (committing, self.batch) if batch], None
        self.updates.unsent_chat[:0] = [line for batch in dropped for line in batch.chat]
        for batch in dropped:
            batch.refuse(refusal)
            for guest in batch.greeted:
                if self.guests.get(guest.seat) is guest:
                    self.unbind(guest.seat)

    def reconnect(self, room: Room) -> None:
        """To a room that was folded afresh, in which not every seat may have been stored."""
        unsent_chat, self.updates = self.updates.unsent_chat, Updates(room)
        self.updates.send_all_again(unsent_chat)
        # Connecting may deal one of these in, and only a welcome would bring them their board.
        left_out = room.state.round.absent if room.state.phase == "playing" else set()
        for seat, guest in list(self.guests.items()):
            stored = room.state.seats.get(seat)
            if stored and stored.token_hash == hashed(guest.token) and seat not in left_out:
                returning.connect(room, stored)
            else:
                self.unbind(seat).socket.close()

    def _seats(self, room: Room, to: int | Group) -> Collection[int]:
        if isinstance(to, int):
            return [to] if to in self.guests else []
        return room.among(to, self.guests)

    def _hold_message(self, room: Room, to: int | Group, told: m.Message | Reseat) -> None:
        seats = self._seats(room, to)
        if isinstance(told, Reseat):
            for seat in seats:
                self.bind(room, self.unbind(seat), told.seat)
        else:
            self._hold_for(seats, written := m.write_message(told))
            if type(told) is m.RoomState:
                self.updates.note_state(to, written)
            elif type(told) is m.Bye:
                self.open_batch().closing += [self.unbind(seat) for seat in list(seats)]
            elif type(told) is m.Call and len(seats) >= BUSY_GUESTS:
                self._services.journal.hurry()

    def _hold_for(self, seats: Collection[int], written: bytes) -> None:
        if seats:
            held, guests = self.open_batch().held, self.guests
            for seat in seats:
                held[guests[seat]].append(written)

    def _hold_for_each(self, seats: Collection[int], write: Callable[[int], list[bytes]]) -> Steps:
        for some in slices(seats):
            for seat in some:
                if seat in self.guests and (written := write(seat)):
                    self.open_batch().held[self.guests[seat]] += written
            yield


def _written(told: ForEach, seat: int) -> list[bytes]:
    message = told.make(seat)
    return [m.write_message(message)] if message else []
