"""The rooms in memory. One is loaded when somebody asks for it, and let go when it has been idle."""

import asyncio
import logging
from collections.abc import Container
from contextlib import suppress

from numerica_protocol.codes import is_code
from numerica_protocol.errors import Refusal
from numerica_server.archive.long_codes import is_long_code
from numerica_server.limits import over_limit
from numerica_server.live.greeting import check_open
from numerica_server.live.guest import unavailable
from numerica_server.live.live_room import LiveRoom
from numerica_server.live.loading import Loaded, load
from numerica_server.live.randomness import new_code
from numerica_server.live.services import Services
from numerica_server.room.state import State
from numerica_server.slices import SLICE
from numerica_server.store.base import Damaged, Expired, HeldElsewhere, StoreError

log = logging.getLogger(__name__)

CODE_TRIES = 50
PEEK_SECONDS = 120
"""How long an empty room stays loaded after a peek, so that the next visitor, or the join, does not load it again."""
FLUSH_SECONDS, RELEASE_SECONDS = 3, 1


class Rooms:
    def __init__(self, services: Services) -> None:
        self.running: dict[str, LiveRoom] = {}
        self._services = services
        self._store = services.journal.store
        self._creating = 0
        self._loading: dict[str, tuple[asyncio.Task[LiveRoom], asyncio.Semaphore]] = {}
        self._to_release: set[str] = set()
        self._releasing = asyncio.Lock()

    async def create(self) -> LiveRoom:
        self._make_space()
        self._creating += 1
        try:
            for found_taken in range(CODE_TRIES):
                if await self._store.create(code := new_code(found_taken)):
                    log.info("room %s opened", code)
                    return self._run(Loaded(State(code)))
        except StoreError as error:
            raise unavailable(error) from None
        finally:
            self._creating -= 1
        raise Refusal("limit", "The server has run out of room codes. It should keep finished rooms for less time.")

    async def find(self, code: str, may_be_new: bool = False) -> LiveRoom:
        """With `may_be_new`, a room that is not there is made, and is empty."""
        room = self.running.get(code)
        if room is None:
            if may_be_new:
                self._make_space()
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code, may_be_new)), asyncio.Semaphore(SLICE)
            loading, line = self._loading[code]
            async with line:  # A whole hall may be waiting, and goes on a few at a time.
                room = await asyncio.shield(loading)
        check_open(room)
        return room

    def let_idle_go(self, seconds: float, kept: Container[str] = ()) -> None:
        now = asyncio.get_running_loop().time()
        for room in list(self.running.values()):
            is_awaited = room.room.state.in_play and room.empty_since > now - seconds
            was_peeked_at = room.peeked_at > now - min(seconds, PEEK_SECONDS)
            if room.is_idle and room.code not in kept and not is_awaited and not was_peeked_at:
                room.end("shutdown", "The room was idle.")

    async def release_ended(self) -> None:
        """Let other processes have the rooms that no longer run here."""
        async with self._releasing:
            codes, self._to_release = self._to_release, set()
            try:
                if codes:
                    await self._store.release(codes)
            except StoreError:
                self._to_release |= codes

    async def close(self) -> None:
        for loading, _ in self._loading.values():
            loading.cancel()
        for room in list(self.running.values()):
            room.stop_clock()
        with suppress(TimeoutError):
            async with asyncio.timeout(FLUSH_SECONDS):
                await self._services.journal.flush()
        for room in list(self.running.values()):
            room.end("shutdown", "The server is stopping. Your game is saved.")
        with suppress(TimeoutError):
            async with asyncio.timeout(RELEASE_SECONDS):
                await self.release_ended()

    def _make_space(self) -> None:
        limits = self._services.limits
        if len(self.running) + self._creating >= limits.max_rooms:
            self.let_idle_go(0)
        if len(self.running) + self._creating >= limits.max_rooms:
            raise over_limit(limits, "max_rooms")

    async def _load(self, code: str, may_be_new: bool) -> LiveRoom:
        try:
            # A room that has just ended here may still have a commit or its release under way.
            async with self._releasing:
                was_here = code in self._to_release
                self._to_release.discard(code)
            if was_here:
                await self._services.journal.settled()
            return self._run(await self._recall(code, may_be_new))
        finally:
            del self._loading[code]

    async def _recall(self, code: str, may_be_new: bool) -> Loaded:
        if not is_code(code):
            raise no_such_room()
        try:
            if may_be_new and await self._store.create(code):
                return Loaded(State(code))
            if await self._store.hold(code):
                try:
                    loaded = await load(self._store, code)
                    if loaded.entries or may_be_new:
                        return loaded
                    raise no_such_room(code)
                except BaseException:
                    self._to_release.add(code)
                    raise
        except HeldElsewhere:
            raise Refusal("room_elsewhere", f"Room {code} is being run by another process on that machine.") from None
        except Expired:
            raise expired(code) from None
        except Damaged as damage:
            log.error("room %s is damaged: %s", code, damage)
            raise damaged(code) from None
        except StoreError as error:
            raise unavailable(error) from None
        raise no_such_room(code)

    def _run(self, loaded: Loaded) -> LiveRoom:
        room = self.running[loaded.state.code] = LiveRoom(self._services, loaded, self._ended)
        return room

    def _ended(self, room: LiveRoom) -> None:
        del self.running[room.code]
        self._to_release.add(room.code)


def no_such_room(code: str = "") -> Refusal:
    which = code if is_code(code) else "with that code"
    return Refusal("no_such_room", f"There is no room {which} on this server. Check the code.")


def expired(code: str) -> Refusal:
    which = "That attempt" if is_long_code(code) else f"Room {code}"
    return Refusal(
        "no_such_room",
        f"{which} has expired, since nobody came back to it for a long time. "
        "Any round that was tallied is still in its players' history.",
    )


def damaged(code: str) -> Refusal:
    return Refusal("room_damaged", f"What is stored of room {code} is damaged, so it cannot go on.")
