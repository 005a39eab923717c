"""Where a socket says hello and is shown to its seat."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from numerica_protocol.codes import read_code
from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import PROTOCOL
from numerica_server.limits import Limits, over_limit
from numerica_server.live.chance import new_token
from numerica_server.live.guest import Guest, refusal_of
from numerica_server.live.live_room import LiveRoom
from numerica_server.live.manners import too_fast
from numerica_server.live.rates import Allowance
from numerica_server.live.rooms import Rooms, no_such_room
from numerica_server.room.seating import hashed
from numerica_server.room.state import Seat

log = logging.getLogger(__name__)

KEY_SECONDS = 600
GUESSES = ("no_such_room", "bad_token")


class _Key(NamedTuple):
    code: str
    token: str
    expires: float


class Door:
    def __init__(self, rooms: Rooms, limits: Limits, open_to_all: bool) -> None:
        self.only: set[str] | None = None if open_to_all else set()
        """The rooms that are served, where not all are."""
        self.usher: Callable[[Guest, c.Greeting], Awaitable[None]] = self.show_in
        """What sees to a hello. Servers that share a store put in one that looks further than this server."""
        self.on_seated: Callable[[Guest], None] = lambda guest: None
        self._rooms, self._limits = rooms, limits
        self._is_closed = False
        self._now = asyncio.get_running_loop().time
        self._creations = Allowance(limits.max_rooms_per_address, limits.max_rooms_per_address / 3600)
        self._guesses = Allowance(limits.max_guesses, limits.max_guesses / 60)
        self._chatter = Allowance(limits.message_burst, limits.message_rate)
        self._keys: dict[str, _Key] = {}
        self._greetings: set[asyncio.Task[None]] = set()

    def receive(self, guest: Guest, frame: bytes) -> None:
        if self._is_closed:
            return  # Or a busy server would never finish its last commit. What is not acked is sent again.
        if guest.room and guest.backlog is None:
            guest.room.receive(guest, frame)
        elif not self._chatter.take(id(guest), self._now()):
            guest.dismiss("limit", too_fast(self._limits).message, retry=True)
        elif guest.backlog is not None:
            guest.backlog.append(frame)
        else:
            self._from_stranger(guest, frame)

    def hang_up(self, guest: Guest) -> None:
        guest.is_open = False
        self._chatter.forget(id(guest))
        if guest.room:
            guest.room.hang_up(guest)

    def single_use_key(self, code: str, token: str) -> str:
        key = new_token()
        self._keys[hashed(key)] = _Key(code, token, self._now() + KEY_SECONDS)
        return key

    async def create(self, hello: c.Create, token: str) -> tuple[LiveRoom, Seat]:
        room = await self._rooms.create()
        try:
            return room, room.seat(hello, token)
        except Refusal:
            room.end("fault", "The room was not opened.")
            raise

    async def show_in(self, guest: Guest, hello: c.Greeting) -> None:
        """To a room of this server's."""
        if self._is_closed:
            raise Refusal("room_elsewhere", "This server is stopping.")
        if hello.protocol != PROTOCOL:
            raise Refusal(
                "bad_protocol", f"This server speaks protocol {PROTOCOL} and the client another: update the older one."
            )
        if isinstance(hello, c.Claim):
            hello = self._redeem(hello)
        token = (None if isinstance(hello, c.Create) else hello.token) or new_token()
        if isinstance(hello, c.Create):
            self._check_creation(guest)
            room, seat = await self.create(hello, token)
        else:
            room = await self._find(guest, hello)
            if not guest.is_open:
                return
            seat = room.seat(hello, token)
        if guest.is_open:
            room.welcome(guest, hello, seat, token)

    def as_guess(self, guest: Guest, refusal: Refusal) -> Refusal:
        """Past the limit, a wrong code and a wrong token get the same answer, so that neither tells anything."""
        if refusal.code in GUESSES and not self._guesses.take(guest.socket.address, self._now()):
            return self._too_many_guesses()
        return refusal

    def tidy(self) -> None:
        for allowance in (self._creations, self._guesses, self._chatter):
            allowance.forget_full(self._now())

    def close(self) -> None:
        self._is_closed = True
        for greeting in self._greetings:
            greeting.cancel()

    def _from_stranger(self, guest: Guest, frame: bytes) -> None:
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
        greeting = asyncio.create_task(self._greet(guest, command))
        self._greetings.add(greeting)
        greeting.add_done_callback(self._greetings.discard)

    async def _greet(self, guest: Guest, hello: c.Greeting) -> None:
        try:
            await self.usher(guest, hello)
        except Refusal as refusal:
            guest.say(refusal_of(hello, self.as_guess(guest, refusal)))
        except Exception:
            log.exception("a hello failed")
            guest.dismiss("fault", "Something went wrong on the server.", retry=True)
        if guest.room:
            self.on_seated(guest)
        backlog, guest.backlog = guest.backlog or [], None
        for frame in backlog:
            self.receive(guest, frame)

    async def _find(self, guest: Guest, hello: c.Join | c.Resume) -> LiveRoom:
        self._check_guesses(guest, hello)
        code = read_code(hello.room)
        if self.only is not None and code not in self.only:
            raise no_such_room(code)
        # Again afterwards, whatever is found, since guesses that were made together all pass the first check.
        try:
            room = await self._rooms.find(code)
        except Refusal:
            self._check_guesses(guest, hello)
            raise
        self._check_guesses(guest, hello)
        return room

    def _check_guesses(self, guest: Guest, hello: c.Join | c.Resume) -> None:
        if isinstance(hello, c.Join) and self._guesses.is_spent(guest.socket.address, self._now()):
            raise self._too_many_guesses()

    def _redeem(self, claim: c.Claim) -> c.Resume:
        key = self._keys.pop(hashed(claim.key), None)
        if key is None or key.expires < self._now() or key.code != read_code(claim.room):
            raise Refusal("bad_token", "That link has been used already, or is too old.")
        return c.Resume(room=key.code, token=key.token)

    def _check_creation(self, guest: Guest) -> None:
        if self.only is not None:
            raise Refusal("not_allowed", "This server runs only its host's room. Ask the host for the invite.")
        if not self._creations.take(guest.socket.address, self._now()):
            raise over_limit(self._limits, "max_rooms_per_address", "Too many rooms came from your address this hour")

    def _too_many_guesses(self) -> Refusal:
        return over_limit(self._limits, "max_guesses", "Too many wrong codes came from your address; wait a minute")
