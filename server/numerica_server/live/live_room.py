"""One running room. All that it says waits, in order, until the events behind it are stored."""

import asyncio
import logging
from collections.abc import Callable
from math import inf

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.limits import over_limit
from numerica_server.live.batch import Batch
from numerica_server.live.guest import Guest, refusal_of, unavailable
from numerica_server.live.manners import Manners, too_fast
from numerica_server.live.services import Services
from numerica_server.live.thinking import Thinking
from numerica_server.room import machine, news, seating, views
from numerica_server.room.events import write_events
from numerica_server.room.room import Group, Reseat, Room
from numerica_server.room.state import Seat, State
from numerica_server.store.base import Damaged, Entry, StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
JOBS_A_ROOM = 8
REPLACED = m.Bye(reason="replaced", message="Your seat was taken over from another window or device.", retry=False)


class LiveRoom:
    room: Room
    _entries: int
    _in_play: bool

    def __init__(self, services: Services, state: State, entries: int, on_end: Callable[["LiveRoom"], None]) -> None:
        self.code = state.code
        self.guests: dict[int, Guest] = {}
        self._services, self._on_end = services, on_end
        self._loop = asyncio.get_running_loop()
        self._manners = Manners(services.limits)
        self._thinking = Thinking(services.workers, self._act, JOBS_A_ROOM)
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = inf
        self._batch: Batch | None = None
        self._committing: Batch | None = None
        self._down: Refusal | None = None
        """Set from a failed commit until the room has been folded again, and for good once it has ended."""
        self._recovery: asyncio.Task[None] | None = None
        self._told_of_trouble = self._ended = False
        self.empty_since = self._loop.time()
        self._begin(state, entries)

    @property
    def is_idle(self) -> bool:
        return not (self.guests or self._batch or self._committing)

    def seat(self, hello: c.Create | c.Join | c.Resume, token: str) -> Seat:
        """The seat that a hello asks for, with no socket on it yet."""
        if self._down:
            raise self._down
        room = self.room
        room.now = self._loop.time()
        if isinstance(hello, c.Resume):
            seat = seating.holder(room.state, token)
            self._manners.charge(seat.id, hello, room.now)
        elif isinstance(hello, c.Join):
            seat = seating.admit(room, hello.name, hello.role, token)
        else:
            seat = machine.create(room, hello, token)
        self._hand_on()
        return seat

    def welcome(self, guest: Guest, hello: c.Greeting, seat: Seat, token: str) -> None:
        def bind(room: Room) -> None:
            room.tell(seat.id, REPLACED)
            seating.connect(room, seat)
            self._hand_on()
            guest.room, guest.token = self, token
            self._bind(guest, seat.id)

        self._open_batch().asked.append((guest, hello))
        self._act(bind)

    def receive(self, guest: Guest, frame: bytes) -> None:
        if self.guests.get(guest.seat) is not guest:
            return  # It has been replaced or sent away, and is about to be closed.
        command = None
        try:
            command = c.read_command(frame)
            self._decide(guest, command)
        except Refusal as refusal:
            self._refuse(guest, command, refusal)
        except Exception:
            self._fault()

    def hang_up(self, guest: Guest) -> None:
        if self.guests.get(guest.seat) is guest:
            self._unbind(guest.seat)
            self._act(lambda room: seating.disconnect(room, guest.seat))

    def stop_clock(self) -> None:
        """Before a shutdown: as if everybody had dropped out at once."""

        def empty(room: Room) -> None:
            for seat in self.guests:
                seating.disconnect(room, seat)

        self._act(empty)

    def end(self, reason: str, message: str) -> None:
        """Stop running here, and send everybody off to resume. What is not stored yet is dropped."""
        if self._ended:
            return
        self._ended = True
        self._stand_still(Refusal("unavailable", message))
        if self._recovery:
            self._recovery.cancel()
        leaving = [guest for batch in (self._committing, self._batch) if batch for guest in batch.closing]
        for guest in (*self.guests.values(), *leaving):
            guest.dismiss(reason, message, retry=True)
        self.guests, self._batch = {}, None
        self._services.bots.pop(self.code, None)
        self._on_end(self)

    def take_batch(self) -> Batch | None:
        batch, room = self._batch, self.room
        if batch and room.events:
            in_play, was = room.state.in_play, self._in_play
            batch.entry = Entry(
                self.code, self._entries + 1, write_events(room.events), None if in_play == was else in_play
            )
            room.events, self._in_play = [], in_play
        self._batch, self._committing = None, batch
        return batch

    def stored(self, batch: Batch) -> None:
        self._committing = None
        if self._ended:
            return
        batch.deliver()
        if batch.entry:
            self._entries += 1
            if self._told_of_trouble:
                self._told_of_trouble = False
                self._act(lambda room: news.notice(room, "The server can save again, and play goes on."))

    def not_stored(self, batch: Batch, cause: str) -> None:
        self._committing = None
        if self._ended:
            return
        refusal = unavailable(cause)
        self._stand_still(refusal)
        # What was decided since was decided on events that may not exist.
        for dropped in filter(None, (batch, self._batch)):
            for guest in dropped.refuse(refusal):
                self.hang_up(guest)
        self._batch = None
        if not self._told_of_trouble:
            self._told_of_trouble = True
            for guest in self.guests.values():
                guest.say(m.Notice(text=f"The server cannot save just now ({cause}). Play waits, and nothing is lost."))
        self._recovery = asyncio.create_task(self._recover())

    def lost(self) -> None:
        self.end("moved", "The room has moved to another server.")

    def _begin(self, state: State, entries: int) -> None:
        services = self._services
        self.room = Room(state, services.limits, services.chance, self._loop.time())
        self._entries, self._in_play = entries, state.in_play
        self._count_bots()

    def _decide(self, guest: Guest, command: c.Command) -> None:
        if self._down:
            guest.say(m.Pong() if isinstance(command, c.Ping) else refusal_of(command, self._down))
            return
        now = self._loop.time()
        self._open_batch().asked.append((guest, command))
        if isinstance(command, c.Create | c.Join | c.Resume | c.Claim):
            raise Refusal("not_allowed", "This socket has a seat already.")
        if not machine.RULES[type(command)].rated:
            machine.decide(self.room, guest.seat, command, now)
        else:
            self._manners.charge(guest.seat, command, now)
            self._check_bots(command)
            machine.decide(self.room, guest.seat, command, now)
            self._count_bots()
        self._advance(now)

    def _refuse(self, guest: Guest, command: c.Command | None, refusal: Refusal) -> None:
        answer: m.Message = refusal_of(command, refusal)
        if self._manners.refused(guest.seat, self._loop.time()):
            answer = m.Bye(reason="limit", message=too_fast(self._services.limits).message, retry=True)
        if self._down:
            guest.say(answer)
        elif isinstance(answer, m.Bye):
            self._act(lambda room: room.tell(guest.seat, answer))
            self._act(lambda room: seating.disconnect(room, guest.seat))
        else:
            self._open_batch().held[guest].append(m.write_message(answer))

    def _check_bots(self, command: c.Command) -> None:
        limits = self._services.limits
        if isinstance(command, c.AddBot) and sum(self._services.bots.values()) >= limits.max_bots:
            raise over_limit(limits, "max_bots", "The server has all the bots that it may")

    def _count_bots(self) -> None:
        if bots := self.room.state.seated["bot"]:
            self._services.bots[self.code] = bots
        else:
            self._services.bots.pop(self.code, None)

    def _act(self, change: Callable[[Room], None]) -> None:
        """Do something to the room that no command asked for."""
        if self._down:
            return
        try:
            self.room.now = now = self._loop.time()
            change(self.room)
            self._advance(now)
        except Exception:
            self._fault()

    def _advance(self, now: float) -> None:
        # Who hears a message, and what a welcome shows, is settled before the room moves on.
        self._hand_on()
        due = machine.advance(self.room, now)
        self._hand_on()
        # A timer that turns out to be early does no harm, so it is moved only to bring it forward.
        if due < self._timer_at:
            self._set_timer(due)

    def _set_timer(self, due: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_at = None if due == inf else self._loop.call_at(due, self._wake), due

    def _wake(self) -> None:
        self._timer, self._timer_at = None, inf
        self._act(lambda room: None)

    def _hand_on(self) -> None:
        room = self.room
        if room.outbox or room.events:
            batch, outbox, room.outbox = self._open_batch(), room.outbox, []
            for to, message in outbox:
                self._hold(batch, to, message)
        while room.jobs:
            self._thinking.begin(room.jobs.pop(0))

    def _hold(self, batch: Batch, to: int | Group, message: m.Message | Reseat) -> None:
        if isinstance(to, int):
            seats = [to] if to in self.guests else []
        else:
            seats = [seat for seat in self.guests if to is Group.EVERYBODY or self.room.includes(to, seat)]
        if isinstance(message, Reseat):
            for seat in seats:
                self._bind(self._unbind(seat), message.seat)
        elif seats:
            text, held, guests = m.write_message(message), batch.held, self.guests
            for seat in seats:
                held[guests[seat]].append(text)
            if type(message) is m.Bye:
                batch.closing += map(self._unbind, seats)

    def _bind(self, guest: Guest, seat: int) -> None:
        guest.seat, self.guests[seat] = seat, guest
        welcome = views.welcome(self.room, seat, guest.token, self._services.invite(self.code))
        self._open_batch().held[guest].append(m.write_message(welcome))

    def _unbind(self, seat: int) -> Guest:
        self.empty_since = self._loop.time()
        return self.guests.pop(seat)

    def _open_batch(self) -> Batch:
        if self._batch is None:
            self._batch = Batch()
            self._services.journal.commit_soon(self)
        return self._batch

    def _stand_still(self, refusal: Refusal) -> None:
        self._down = refusal
        self._set_timer(inf)
        self._thinking.stop()

    async def _recover(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            try:
                state, entries = await self._services.journal.recall(self.code)
                break
            except StoreError:
                continue
            except Damaged as damage:
                log.error("room %s is damaged: %s", self.code, damage)
                self.end("fault", "The room cannot be read back.")
                return
        if entries != self._entries or not entries:
            # The commit landed although its answer did not, so everybody has missed something and needs a welcome.
            self.end("fault", "The room is being reloaded.")
            return
        self._begin(state, entries)
        self._down = self._recovery = None
        self._act(self._reconnect_guests)

    def _reconnect_guests(self, room: Room) -> None:
        for seat, guest in list(self.guests.items()):
            stored = room.state.seats.get(seat)
            if stored and stored.token_hash == seating.hashed(guest.token):
                seating.connect(room, stored)
            else:
                self._unbind(seat).socket.close()
        room.untold.progress = True

    def _fault(self) -> None:
        """A bug. The journal is sound, since nothing half done was stored, so the room is loaded afresh from it."""
        log.exception("room %s failed", self.code)
        self.end("fault", "Something went wrong in this room, and it is being reloaded.")
