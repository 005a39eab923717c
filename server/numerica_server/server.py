"""A whole server, for `numerica serve` and for the commands that embed one."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Self

from numerica_protocol.wire.commands import Create
from numerica_protocol.wire.messages import Phase, SshDoor
from numerica_server.archive.archive import Archive
from numerica_server.archive.clubs.in_rooms import find_members
from numerica_server.archive.upkeep import archive_older_rooms
from numerica_server.config import Config
from numerica_server.event_loop import share_with_threads
from numerica_server.live.admission import Admission
from numerica_server.live.guest import unavailable
from numerica_server.live.journal import Journal
from numerica_server.live.loading import load
from numerica_server.live.purging import purge, seconds_between_purges
from numerica_server.live.randomness import SystemChance, new_token
from numerica_server.live.rooms import Rooms, damaged
from numerica_server.live.running_time import TICK_SECONDS
from numerica_server.live.saving import Savings
from numerica_server.live.services import Services
from numerica_server.live.work_queue import in_turns
from numerica_server.net.listener import CannotListen, Listener, PortTaken
from numerica_server.net.origin_and_address import Network
from numerica_server.net.web_files import read_web_files
from numerica_server.room.room import Chance
from numerica_server.store import is_postgres, open_store
from numerica_server.store.base import Damaged, Store, StoreError
from numerica_server.strategy.service import StrategyService

if TYPE_CHECKING:
    from numerica_server.cluster.node import Node

__all__ = ["CannotListen", "PortTaken", "Server", "Summary"]

log = logging.getLogger(__name__)

TIDY_SECONDS = 5


@dataclass(frozen=True)
class Summary:
    game: str
    phase: Phase
    round: int
    calls: int
    names: list[str]
    finished: bool
    closed: bool


class Server:
    def __init__(self, config: Config, store: Store | None = None) -> None:
        """`store` stands in for the one that the config names."""
        self.config = config
        self.node: Node | None = None
        """This server's part in a cluster, if it is in one."""
        self._store = store

    async def __aenter__(self) -> Self:
        config = self.config
        share_with_threads()
        self.journal = Journal(self._store or await self._open_store())
        self._strategy = StrategyService(config.workers)
        self.chance: Chance = SystemChance()
        members = partial(find_members, self.journal.store, config.limits)
        self.archive = Archive(self.journal.store, self._strategy)
        savings = Savings(self.archive.files)
        self._services = Services(
            self.journal, self._strategy, members, savings, self.chance, config.limits, config.public_url
        )
        self.rooms = Rooms(self._services)
        self.admission = Admission(self.rooms, config.limits, config.open_to_all, self.node, self.archive)
        self.web_files = read_web_files(config.web_files, config.open_to_all) if config.web_files else {}
        self.listener = Listener(self)
        if self.node:
            await self.node.serve(self.admission)
        jobs = self._keep_time(), self._keep_alive(), self._tidy(), self._purge()
        self._tasks = [asyncio.create_task(job) for job in jobs]
        return self

    async def __aexit__(self, *_: object) -> None:
        for job in self._tasks:
            job.cancel()
        self.listener.stop_listening()
        self.admission.close()
        self.archive.pars.close()
        try:
            await self.rooms.close()
            if self.node:
                await self.node.close()
            await self.listener.close()
        finally:
            self._services.savings.close()
            self.archive.files.close()
            self._strategy.close()
            self.journal.close()
            await self.journal.store.close()

    @property
    def public_url(self) -> str | None:
        return self._services.public_url

    @public_url.setter
    def public_url(self, url: str | None) -> None:
        self._services.public_url = url

    @property
    def trouble(self) -> str | None:
        """Why nothing can be stored just now, if that is so."""
        return self.journal.trouble or (self.node.trouble if self.node else None)

    def has_more_than(self, people: int) -> bool:
        """Connected, or seated in one room."""
        seats = (len(live.room.state.seats) for live in self.rooms.running.values())
        return len(self.listener.sockets) > people or max(seats, default=0) > people

    def proxies_at(self, sockname: tuple[str, int] | None) -> Sequence[Network]:
        return self.listener.proxies_at(sockname)

    async def listen(self, host: str, port: int) -> int:
        return await self.listener.listen(host, port)

    async def listen_for_door(self) -> int:
        """A port on loopback for the SSH door's workers. It has no TLS, and believes their X-Forwarded-For."""
        return await self.listener.listen_for_door()

    def announce(self, door: SshDoor) -> None:
        self._services.ssh_door = door
        for room in list(self.rooms.running.values()):
            room.show_ssh_door(door)

    async def open_room(self, hello: Create) -> tuple[str, str]:
        """The new room's code, and its host's token."""
        token = new_token()
        room, _ = await self.admission.create(hello, token)
        await self.journal.flush()
        if self.journal.trouble:
            raise unavailable(self.journal.trouble)
        self._serve(room.code)
        return room.code, token

    async def reopen_room(self, code: str) -> None:
        await self.rooms.find(code)
        self._serve(code)

    async def summary(self, code: str) -> Summary | None:
        try:
            state, entries, *_ = await load(self.journal.store, code)
        except Damaged:
            raise damaged(code) from None
        if not entries:
            return None
        return Summary(
            game=state.settings.game,
            phase=state.phase,
            round=len(state.rounds),
            calls=len(state.round.calls) if state.rounds else 0,
            names=[seat.name for seat in state.seats.values() if seat.status == "seated" and seat.role != "watcher"],
            finished=state.closed or state.phase == "over",
            closed=state.closed,
        )

    def single_use_key(self, code: str, token: str, link_code: str | None = None) -> str:
        return self.admission.single_use_key(code, token, link_code)

    async def link_code(self, player_key: str) -> str:
        device = await self.admission.device_of(player_key, "")
        return (await self.archive.players.new_link_code(device)).code

    async def until_closed(self, code: str) -> None:
        """Of a room that this process opened."""
        while not ((room := self.rooms.running.get(code)) and room.room.state.closed):  # noqa: ASYNC110
            await asyncio.sleep(0.2)

    async def _open_store(self) -> Store:
        if not is_postgres(self.config.store):
            return await open_store(self.config.store, own=not self.config.open_to_all)
        from numerica_server.cluster.node import Node

        self.node = await Node.open(self.config, self._give_up_rooms)
        return self.node.store

    def _give_up_rooms(self) -> None:
        for room in list(self.rooms.running.values()):
            room.end("moved", "The server has lost touch with its database. Play waits, and nothing is lost.")

    def _serve(self, code: str) -> None:
        if self.admission.served_rooms is not None:
            self.admission.served_rooms.add(code)

    async def _keep_time(self) -> None:
        clock = self._services.clock
        while True:
            lost = clock.lost
            await asyncio.sleep(TICK_SECONDS)
            clock.now()
            if clock.lost != lost:
                for room in list(self.rooms.running.values()):
                    room.show_clock()

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(1)
            await in_turns(self.listener.tick())

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(TIDY_SECONDS)
            self.admission.tidy()
            # A host's own room stays, so that no other process takes it while its guests are away.
            self.rooms.let_idle_go(self.config.idle_seconds, self.admission.served_rooms or ())
            await self.rooms.release_ended()
            await self.journal.try_again()

    async def _purge(self) -> None:
        store = self.journal.store
        with suppress(StoreError):
            await archive_older_rooms(store)
        while True:
            await asyncio.sleep(TIDY_SECONDS)  # Returning players come first.
            with suppress(StoreError):
                await purge(store, self.config)
            await asyncio.sleep(seconds_between_purges(self.config))
