"""Admitting a new socket: its hello is checked, and it is given a seat or, for a peek, a look at the room."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Protocol

from numerica_protocol.codes import read_code
from numerica_protocol.errors import Refusal
from numerica_protocol.text import tidy
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import PROTOCOL
from numerica_server.archive.archive import Archive
from numerica_server.archive.challenges import attempts
from numerica_server.archive.long_codes import is_long_code
from numerica_server.archive.players import Device
from numerica_server.limits import Limits
from numerica_server.live import arrivals, greeting
from numerica_server.live.address_limits import AddressLimits
from numerica_server.live.guest import Guest, refusal_of, unavailable
from numerica_server.live.live_room import LiveRoom
from numerica_server.live.randomness import new_token
from numerica_server.live.rate_limits import too_fast
from numerica_server.live.rooms import Rooms, no_such_room
from numerica_server.live.token_bucket import TokenBucket
from numerica_server.room.seating import NOBODY, Who
from numerica_server.room.state import Seat
from numerica_server.room.tokens import hashed
from numerica_server.store.base import StoreError

log = logging.getLogger(__name__)

KEY_SECONDS = 600
HELLOS_AT_ONCE = 16
"""That are begun in one pass of the loop, since a whole hall may come at once."""


class _SingleUseKey(NamedTuple):
    code: str
    token: str
    expires: float
    link_code: str | None


Admit = Callable[[Guest, c.Greeting], Awaitable[None]]


class Cluster(Protocol):
    async def route(self, guest: Guest, hello: c.Greeting, admit_here: Admit) -> None:
        """Seat the guest on whichever server runs their room."""


class Admission:
    def __init__(
        self, rooms: Rooms, limits: Limits, open_to_all: bool, cluster: Cluster | None, archive: Archive
    ) -> None:
        self.served_rooms: set[str] | None = None if open_to_all else set()
        """The rooms that are served, where not all are."""
        self.addresses = AddressLimits(limits)
        self._rooms, self._limits, self._cluster = rooms, limits, cluster
        self._store, self._players, self._is_closed = archive.store, archive.players, False
        self._now = asyncio.get_running_loop().time
        self._unseated_frames = TokenBucket(limits.message_burst, limits.message_rate)
        self._keys: dict[str, _SingleUseKey] = {}
        self._hello_tasks: set[asyncio.Task[None]] = set()
        self._hello_turns = asyncio.Semaphore(HELLOS_AT_ONCE)

    def receive(self, guest: Guest, frame: bytes) -> None:
        if self._is_closed:
            return  # Or a busy server would never finish its last commit. What is not acked is sent again.
        if guest.room and guest.backlog is None:
            guest.room.receive(guest, frame)
        elif not self._unseated_frames.take(id(guest), self._now()):
            guest.dismiss("limit", too_fast(self._limits).message, retry=True)
        elif guest.backlog is not None:
            guest.backlog.append(frame)
        else:
            self._receive_hello(guest, frame)

    def hang_up(self, guest: Guest) -> None:
        guest.is_open = False
        self._unseated_frames.forget(id(guest))
        if guest.room:
            guest.room.hang_up(guest)

    def single_use_key(self, code: str, token: str, link_code: str | None) -> str:
        key = new_token()
        self._keys[hashed(key)] = _SingleUseKey(code, token, self._now() + KEY_SECONDS, link_code)
        return key

    async def create(self, hello: c.Create, token: str, address: str = "") -> tuple[LiveRoom, Seat]:
        with _archive_errors():
            who = await arrivals.as_host(self._store, hello, await self._device_in(hello, address))
        return _opened(await self._rooms.create(), hello, token, who)

    async def admit(self, guest: Guest, hello: c.Greeting) -> None:
        """Seat the guest in a room that this server runs."""
        if self._is_closed:
            raise Refusal("room_elsewhere", "This server is stopping.")
        _check_protocol(hello)
        if isinstance(hello, c.Peek):
            await self._peek(guest, hello)
            return
        if isinstance(hello, c.Claim):
            hello = self._redeem(guest, hello)
        token = (None if isinstance(hello, c.Create) else hello.token) or new_token()
        if isinstance(hello, c.Create):
            self._check_creation(guest)
            room, seat = await self.create(hello, token, guest.socket.address)
        else:
            with _archive_errors():
                room, who, creation = await self._room_for(guest, hello)
            if not creation:
                await greeting.in_turn(room, partial(_greet, room, guest, hello, token, who))
                return
            room, seat = _opened(room, creation, token, who)
        if guest.is_open:
            greeting.welcome(room, guest, hello, seat, token)

    async def device_of(self, key: str, address: str, name: str = "") -> Device:
        """A key's first use makes its player."""
        if device := await self._players.find(key):
            return device
        self.addresses.count_new_player(address)
        return await self._players.add(key, tidy(name)[: self._limits.max_name])

    def tidy(self) -> None:
        self.addresses.tidy()
        self._unseated_frames.forget_full(self._now())

    def close(self) -> None:
        self._is_closed = True
        for task in self._hello_tasks:
            task.cancel()

    def _receive_hello(self, guest: Guest, frame: bytes) -> None:
        command = None
        try:
            command = c.read_command(frame)
            if isinstance(command, c.Ping):
                guest.say(m.Pong())
                return
            if not isinstance(command, c.Greeting):
                raise Refusal("hello_first", "Create, join or resume a room first.")
        except Refusal as refusal:
            guest.say(refusal_of(command, refusal, frame))
            return
        guest.backlog = []
        task = asyncio.create_task(self._answer_hello(guest, command))
        self._hello_tasks.add(task)
        task.add_done_callback(self._hello_tasks.discard)

    async def _answer_hello(self, guest: Guest, hello: c.Greeting) -> None:
        async with self._hello_turns:
            await asyncio.sleep(0)
        try:
            if isinstance(hello, c.Join) and is_long_code(read_code(hello.room)):
                hello = await self._redirect(guest, hello)
            await (self._cluster.route(guest, hello, self.admit) if self._cluster else self.admit(guest, hello))
        except Refusal as refusal:
            guest.say(refusal_of(hello, self.addresses.count_guess(guest.socket.address, refusal)))
        except Exception:
            log.exception("a hello failed")
            guest.dismiss("fault", "Something went wrong on the server.", retry=True)
        if guest.room:
            guest.socket.seated()
        backlog, guest.backlog = guest.backlog or [], None
        for frame in backlog:
            self.receive(guest, frame)

    async def _peek(self, guest: Guest, hello: c.Peek) -> None:
        with _archive_errors():
            club = (await self._find(guest, hello)).room.state.settings.club
            members_only = await arrivals.is_members_only(self._store, club)
            room = await self._find(guest, hello)  # An empty room may have been unloaded meanwhile.
        await greeting.in_turn(room, partial(greeting.peek, room, guest, members_only))

    async def _device_in(self, hello: c.Arrival, address: str) -> Device | None:
        return await self.device_of(hello.player, address, hello.name) if hello.player else None

    async def _redirect(self, guest: Guest, hello: c.Join) -> c.Join:
        """Before a cluster routes it, since the player's attempt may be running on any node."""
        self._check_guesses(guest, hello)
        _check_protocol(hello)
        try:
            with _archive_errors():
                device = await self._device_in(hello, guest.socket.address)
                return await arrivals.to_own_attempt(self._store, self._limits, hello, device)
        finally:
            self._check_guesses(guest, hello)

    async def _room_for(self, guest: Guest, hello: c.Join | c.Resume) -> tuple[LiveRoom, Who, c.Create | None]:
        """With the command that opens it, if it is a new attempt."""
        if isinstance(hello, c.Resume):
            return await self._find(guest, hello), NOBODY, None
        address = guest.socket.address
        if is_long_code(read_code(hello.room)):
            attempt = await arrivals.in_attempt(self._store, hello, await self._device_in(hello, address))
            if attempt:
                challenge, who = attempt
                # A room that was begun and has been deleted since is not made again, which would be a second attempt.
                room = await self._find(guest, hello, may_be_new=not (challenge.mine and challenge.mine.boards))
                return room, who, None if room.room.state.seats else arrivals.creation_of(challenge, hello)
        club = (await self._find(guest, hello)).room.state.settings.club
        who = await arrivals.as_guest(self._store, club, hello, await self._device_in(hello, address))
        return await self._find(guest, hello), who, None  # An empty room may have been unloaded meanwhile.

    async def _find(self, guest: Guest, hello: c.Join | c.Resume | c.Peek, may_be_new: bool = False) -> LiveRoom:
        self._check_guesses(guest, hello)
        code = read_code(hello.room)
        is_served = self.served_rooms is None or code in self.served_rooms
        if not (is_served or await attempts.challenge_of_room(self._store, code, None)):
            raise no_such_room(code)
        # Again afterwards, whatever is found, since guesses that were made together all pass the first check.
        try:
            room = await self._rooms.find(code, may_be_new)
        except Refusal:
            self._check_guesses(guest, hello)
            raise
        self._check_guesses(guest, hello)
        return room

    def _check_guesses(self, guest: Guest, hello: c.Join | c.Resume | c.Peek) -> None:
        if not isinstance(hello, c.Resume):
            self.addresses.check_guesses_left(guest.socket.address)

    def _redeem(self, guest: Guest, claim: c.Claim) -> c.Resume:
        key = self._keys.pop(hashed(claim.key), None)
        if key is None or key.expires < self._now() or key.code != read_code(claim.room):
            raise Refusal("bad_token", "That link has been used already, or is too old.")
        guest.link_code = key.link_code
        return c.Resume(room=key.code, token=key.token, described=claim.described)

    def _check_creation(self, guest: Guest) -> None:
        if self.served_rooms is not None:
            raise Refusal("not_allowed", "This server runs only its host's room. Ask the host for the invite.")
        self.addresses.count_new_room(guest.socket.address)


def _check_protocol(hello: c.Greeting) -> None:
    if hello.protocol != PROTOCOL:
        raise Refusal(
            "bad_protocol", f"This server speaks protocol {PROTOCOL} and the client another: update the older one."
        )


def _greet(room: LiveRoom, guest: Guest, hello: c.Join | c.Resume, token: str, who: Who) -> None:
    if guest.is_open:
        greeting.welcome(room, guest, hello, greeting.take_seat(room, hello, token, who), token)


def _opened(room: LiveRoom, hello: c.Create, token: str, who: Who) -> tuple[LiveRoom, Seat]:
    try:
        return room, greeting.take_seat(room, hello, token, who)
    except Refusal:
        room.end("fault", "The room was not opened.")
        raise


@contextmanager
def _archive_errors() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise unavailable(error) from None
