"""One running room. All that it says waits, in order, until the events behind it are stored.

Whatever reads or changes the room goes through `work`, so nothing sees it half changed. greeting.py lets guests in.
"""

import asyncio
import logging
import weakref
from collections.abc import Callable
from math import inf

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.live.batch import Batch
from numerica_server.live.commits import Commits
from numerica_server.live.guest import Guest, id_of, refusal_of, unavailable
from numerica_server.live.jobs import Jobs
from numerica_server.live.loading import Loaded
from numerica_server.live.older_clients import unknown_game
from numerica_server.live.outbox import Outbox
from numerica_server.live.rate_limits import RateLimits, too_fast
from numerica_server.live.saving import Saving, from_room, refuse
from numerica_server.live.services import Services
from numerica_server.live.timer import Timer
from numerica_server.live.updates import PROGRESS
from numerica_server.live.work_queue import WorkQueue
from numerica_server.metric_counts import COUNTS
from numerica_server.room import announce, machine, returning
from numerica_server.room.room import Group, Room
from numerica_server.slices import Steps, finish
from numerica_server.store.base import Damaged

log = logging.getLogger(__name__)

RELOADING = "Something went wrong in this room, and it is being reloaded."
FEW_SEATS = 12
"""A room of more works in turns. At a table of 49 with 49 rounds behind it, each welcome is long work."""


class LiveRoom:
    room: Room
    _commits: Commits

    def __init__(self, services: Services, loaded: Loaded, on_end: Callable[["LiveRoom"], None]) -> None:
        self.code = loaded.state.code
        self._services, self._on_end = services, on_end
        self.now = services.clock.now
        self.rate_limits = RateLimits(services)
        # With no cycle through its parts, a room is freed when it ends and not whenever the collector gets to it.
        me = weakref.proxy(self)
        self._jobs = Jobs(services.workers, services.find_members, lambda: me.room, lambda change: me._act(change))
        self._timer = Timer(lambda: me._act(lambda room: None))
        self.work = WorkQueue(lambda: me.fault(), lambda: me._between_steps())
        self._begin(loaded)
        self.outbox = Outbox(services, self.room, lambda: me._commit_soon())
        self.guests = self.outbox.guests
        self.down: Refusal | None = None
        """Set from a failed commit until the room has been folded again, and for good once it has ended."""
        self._recovery: asyncio.Task[None] | None = None
        self._told_of_trouble = self._ended = False
        self.peeked_at = -inf
        self.work.do_first(self.room.results.prepare())

    @property
    def is_idle(self) -> bool:
        return self.work.is_idle and not (self.guests or self.outbox.batch or self._commits.under_way)

    @property
    def empty_since(self) -> float:
        return self.outbox.empty_since

    def receive(self, guest: Guest, frame: bytes) -> None:
        self.work.do(self._receive, guest, frame)

    def _receive(self, guest: Guest, frame: bytes) -> None:
        if self.guests.get(guest.seat) is not guest:
            return  # It has been replaced or sent away, and is about to be closed.
        command = None
        try:
            command = c.read_command(frame)
            self._decide(guest, command)
        except Refusal as refusal:
            self._refuse(guest, refusal_of(command, refusal, frame))
        except Exception:
            self.fault()

    def hang_up(self, guest: Guest) -> None:
        self.work.do(self._hang_up, guest)

    def _hang_up(self, guest: Guest) -> None:
        if self.guests.get(guest.seat) is guest:
            self.outbox.unbind(guest.seat)
            self.change(lambda room: returning.disconnect(room, guest.seat))

    def change(self, change: Callable[[Room], None]) -> None:
        """As `_act`, for work whose turn has come. It must be the last thing that this work does."""
        if self.down:
            return
        try:
            self.room.now = now = self.now()
            change(self.room)
        except Exception:
            self.fault()
        else:
            self.work.run(self._advance(now))

    def hand_on(self) -> None:
        """For the little that a newcomer causes."""
        finish(self.outbox.hold(self.room, self._commits.archiving))
        self._begin_jobs()
        self.work.takes_turns = len(self.room.state.seats) > FEW_SEATS

    def show_clock(self) -> None:
        """After a freeze, through which the clients went on counting down."""
        if self.room.clock_left() is not None:
            self._act(announce.clock)

    def show_ssh_door(self, door: m.SshDoor) -> None:
        self._act(lambda room: room.tell(Group.EVERYBODY, door))

    def stop_clock(self) -> None:
        """Before a shutdown: as if everybody had dropped out at once."""

        def empty(room: Room) -> None:
            for seat in self.guests:
                returning.disconnect(room, seat)
            self.outbox.updates.ignore_presence()  # Nobody did, and the goodbye that follows gives the true cause.

        self.work.stop_taking_turns()
        self._act(empty)

    def end(self, reason: str, message: str) -> None:
        """Stop running here, and send everybody off to resume. What is not stored yet is dropped."""
        if self._ended:
            return
        self._ended = True
        self._stand_still(Refusal("unavailable", message))
        if self._recovery:
            self._recovery.cancel()
        for guest in self.outbox.empty(self._commits.drop()):
            guest.dismiss(reason, message, retry=True)
        self._services.count_bots(self.code, 0)
        self._on_end(self)

    def take_batch(self) -> Batch | None:
        """None while the last is still being sent, or this one is half made. The room then asks again."""
        if not self.work.is_half_done:
            self._commits.close_batch(self.outbox)
        return self._commits.take()

    def stored(self, batch: Batch) -> None:
        if self._ended:
            return
        self._commits.stored(batch)
        if batch is not self._commits.under_way:
            self._commit_soon()
            return
        self.work.do_first(self._send(batch))
        if batch.entry and self._told_of_trouble:
            self._told_of_trouble = False
            self._act(lambda room: announce.notice(room, "The server can save again, and play goes on."))

    def not_stored(self, batch: Batch, cause: str) -> None:
        if self._ended:
            return
        refusal = unavailable(cause)
        for seat, about in self._stand_still(refusal):
            if guest := self.guests.get(seat):
                guest.say(m.Error(code=refusal.code, message=refusal.message, about=about))
        self.outbox.refuse(self._commits.drop(), refusal)
        if not self._told_of_trouble:
            self._told_of_trouble = True
            for guest in self.guests.values():
                guest.say(m.Notice(text=f"The server cannot save just now ({cause}). Play waits, and nothing is lost."))
        self._recovery = asyncio.create_task(self._recover())

    def lost(self) -> None:
        self.end("moved", "The room has moved to another server.")

    def fault(self) -> None:
        """A bug. The journal is sound, since nothing half done was stored, so the room is loaded afresh from it."""
        log.exception("room %s failed", self.code)
        self.end("fault", RELOADING)

    def _begin(self, loaded: Loaded) -> None:
        services, state = self._services, loaded.state
        self.room = Room(state, services.limits, services.chance, self.now())
        self._commits = Commits(services.journal, loaded)
        self.work.takes_turns = len(state.seats) > FEW_SEATS
        services.count_bots(self.code, state.seated["bot"])

    def _decide(self, guest: Guest, command: c.Command) -> None:
        if self.down:
            guest.say(m.Pong() if isinstance(command, c.Ping) else refusal_of(command, self.down))
            return
        room, outbox, now = self.room, self.outbox, self.now()
        asked = (outbox.batch or outbox.open_batch()).asked
        if type(command) is c.Move:
            asked.append((guest, "move", command.id))
            is_progress = machine.move(room, guest.seat, command, now)
            COUNTS.moves += len(room.events)
            # Most moves need nothing but their ack: the call still waits, and its progress is due anyway.
            is_plain = not is_progress or (outbox.updates.outdated & PROGRESS and room.state.rounds[-1].waiting)
            if is_plain and outbox.hold_move(room, guest):
                return
        else:
            asked.append((guest, command.type, id_of(command)))
            if isinstance(command, c.Greeting):
                raise Refusal("not_allowed", "This socket has a seat already.")
            self.rate_limits.admit(room, guest.seat, command, now)
            machine.decide(room, guest.seat, command, now)
            self._services.count_bots(self.code, room.state.seated["bot"])
            if type(command) is c.Configure and (refusal := unknown_game(room.state)):
                self._send_away_older_clients(refusal)
        self.work.run(self._advance(now))

    def _send_away_older_clients(self, refusal: Refusal) -> None:
        """Before they are sent anything that names the game. They keep their seats."""
        for seat in [seat for seat, guest in self.guests.items() if not guest.knows_any_game]:
            self.room.tell(seat, m.Bye(reason=refusal.code, message=refusal.message, retry=False))
            returning.disconnect(self.room, seat)

    def _refuse(self, guest: Guest, answer: m.Message) -> None:
        if self.rate_limits.refused(guest.seat, self.now()):
            answer = m.Bye(reason="limit", message=too_fast(self._services.limits).message, retry=True)
        if self.down:
            guest.say(answer)
            if isinstance(answer, m.Bye):
                guest.socket.close()
        elif isinstance(answer, m.Bye):
            self.room.tell(guest.seat, answer)
            self.change(lambda room: returning.disconnect(room, guest.seat))
        else:
            self.outbox.open_batch().held[guest].append(m.write_message(answer))

    def _act(self, change: Callable[[Room], None]) -> None:
        """Do something to the room that no command asked for."""
        self.work.do(self.change, change)

    def _advance(self, now: float) -> Steps:
        room, outbox = self.room, self.outbox
        # Who hears a message, and what a welcome shows, is settled before the room moves on.
        if room.outbox or room.events:
            yield from outbox.hold(room, self._commits.archiving)
        due = machine.advance(room, now)
        if room.outbox or room.events:
            yield from outbox.hold(room, self._commits.archiving)
            yield
        self._begin_jobs()
        if self.work.takes_turns:
            yield from room.results.prepare()
            yield from outbox.updates.prepare()
        updates_due = yield from outbox.hold_updates(room)
        if outbox.batch and self._commits.checkpointing.is_due(outbox.batch):
            yield from self._commits.checkpointing.add_to(outbox.batch)
        if due <= now:
            self.work.later(self.change, lambda room: None)
        self._timer.fire_by(min(due if due > now else inf, updates_due), now)

    def _begin_jobs(self) -> None:
        while self.room.jobs:
            self._jobs.begin(self.room.jobs.pop(0))

    def _between_steps(self) -> None:
        """A busy hall may be in the middle of something whenever the journal asks, so it has a batch ready."""
        if self.outbox.batch:
            self._commits.close_batch(self.outbox)
            self._commit_soon()

    def _send(self, batch: Batch) -> Steps:
        yield from batch.deliver()
        for saving in batch.savings:
            self._services.savings.begin(saving, lambda missing: self.work.do(self._save_from_room, missing))
            yield
        self._commits.under_way = None
        if self.outbox.batch:
            self._commit_soon()

    def _save_from_room(self, saving: Saving) -> None:
        if self.down:
            refuse(saving, self.down)
        else:
            self.work.run(from_room(self.room, saving, lambda again: self.outbox.open_batch().savings.append(again)))

    def _commit_soon(self) -> None:
        self._services.journal.commit_soon(self)

    def _stand_still(self, refusal: Refusal) -> list[tuple[int, str]]:
        self.down = refusal
        self._timer.cancel()
        self.work.drop_steps()
        return self._jobs.stop()

    async def _recover(self) -> None:
        try:
            loaded = await self._services.journal.load_when_well(self.code)
        except Damaged as damage:
            log.error("room %s is damaged: %s", self.code, damage)
            self.end("fault", "The room cannot be read back.")
            return
        if loaded.entries != self._commits.entries or not loaded.entries:
            # The commit landed although its answer did not, so everybody has missed something and needs a welcome.
            self.end("fault", "The room is being reloaded.")
            return
        self.work.finish()  # What waits was meant for the room as it was.
        self._begin(loaded)
        self.down = self._recovery = None
        self._act(self.outbox.reconnect)
