"""A player's devices and data, on each server that they have a key for."""

import platform
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Self

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.history.servers import reach, title_of
from numerica_client.cli.home_archive import home_key, reading_config
from numerica_client.cli.identity import player_name, shown
from numerica_client.cli.own_room.addresses import LOOPBACK, own_addresses
from numerica_client.cli.terminal import say, show_qr, warn
from numerica_client.connection.dial import Unreachable
from numerica_client.connection.http_api import Api
from numerica_client.connection.invite import Invite
from numerica_client.history.keys import key_for
from numerica_client.history.words import when
from numerica_client.saved.exports import save_here
from numerica_client.saved.players import Key, PlayersFile
from numerica_client.saved.seats import Seats
from numerica_protocol.text import listed
from numerica_protocol.wire import api
from numerica_server.server import Server

SHOWN_ID = 8


class Managing:
    def __init__(self, folder: Path, given_name: str | None, only: Invite | None) -> None:
        self.folder, self.only, self.file = folder, only, PlayersFile(folder)
        self._players, self._is_named = self.file.read(), given_name is not None
        self.name = player_name(self._players, given_name)
        self.keys = self._players.keys_of(self.name)
        self._stack = AsyncExitStack()
        self._home_server: Server | None = None
        self._missed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    async def api_of(self, key: Key) -> Api:
        """The home archive is asked as any other is, through a server that lives as long as this command."""
        if key.address is None:
            return await _api_at(await self._home(), key)
        try:
            return (await reach(key.address, [key]))[1]
        except Unreachable:
            # Somebody who joined from a second terminal here is in the home archive, though the room has closed.
            if await home_key(home := await self._home(), [key]):
                return await _api_at(home, key)
            raise

    def insist_on_a_name(self, why: str) -> None:
        """On a shared device, whoever happened to play last must not stand in for whoever is typing."""
        players = self._players.players
        if len(players) > 1 and not (self._is_named or self._players.switched):
            names = listed([shown(player.name) for player in players], "or")
            raise Failure(f"{why}, so say whose with --name: {names}.", Exit.USAGE)

    async def make_code(self) -> None:
        place, server = await self._where_to_link()
        await _label(server)
        made = await server.post(api.LinkCode, "me/link-codes")
        link = f"{place.server_url}/#link={made.code}"
        show_qr(link)
        say(f"Link code: {made.code}")
        say(f"It works once, until {made.expires.astimezone():%H:%M}. Whoever uses it becomes {shown(self.name)}.")
        say(f"In a browser, open {link}")
        say(f"In a terminal, run: numerica player link {made.code} --server {place.server_url}")

    async def link(self, code: str) -> None:
        assert self.only
        self.insist_on_a_name("Linking joins two histories for good")
        key = await key_for(self.file, self.name, self.only)
        server = Api(self.only, key.secret)
        me = await server.post(api.Me, "me/link", api.Linking(code=code[:100]))
        self.file.keep(self.name, key.model_copy(update={"accepted": True}))
        # Somebody who has not played or named themselves here takes the name that they have there.
        is_new = not (self._is_named or self._players.current or any(old.accepted for old in self.keys))
        name = me.name if is_new and me.name and self.file.rename(self.name, me.name) else self.name
        self.file.choose(name)
        await _label(server)
        say(f"This device is now linked to {me.name or 'that player'} at {self.only.address}.")
        say("`numerica history` has the matches, and `numerica join INVITE` takes over a seat.")

    async def list_devices(self) -> None:
        async for key, server in self._servers():
            me = await server.get(api.Me, "me")
            say(f"On {title_of(key)}, as {me.name or shown(self.name)}:")
            for device in me.devices:
                label = (device.label or "A device") + " (this one)" * device.this
                say(f"  {device.id[:SHOWN_ID]}  {label}, added {when(device.added)}")
        self._check_all_reached()

    async def unlink(self, typed: str) -> None:
        start = typed.strip().lower()
        found = [
            (key, server, device)
            async for key, server in self._servers()
            for device in (await server.get(api.Me, "me")).devices
            if start and device.id.startswith(start) and device.id.isalnum()
        ]
        if len(found) != 1:
            how_many = "More than one" if found else "None"
            raise Failure(f'{how_many} of your devices has the id "{typed[:20]}". See `numerica player devices`.')
        [(key, server, device)] = found
        await server.request("DELETE", f"me/devices/{device.id}")
        say(f"{device.label or 'That device'} is unlinked on {title_of(key)}.")

    async def download(self) -> None:
        async for key, server in self._servers():
            answer = await server.request("GET", "me/data")
            place = re.sub(r"[^\w.]+", "-", key.address.address) if key.address else "home"
            say(f"Saved {save_here(f'numerica-player-{place}.json', answer.body)}")
        self._check_all_reached()

    async def _home(self) -> Server:
        self._home_server = self._home_server or await self._stack.enter_async_context(Server(reading_config()))
        return self._home_server

    async def _servers(self) -> AsyncIterator[tuple[Key, Api]]:
        """Those that can be reached. The others are reported."""
        if self.only:
            yield await reach(self.only, self.keys)
            return
        for key in self._accepted_keys():
            try:
                server = await self.api_of(key)
            except Unreachable as error:
                self._missed = True
                warn(str(error))
            else:
                yield key, server

    def _check_all_reached(self) -> None:
        if self._missed:
            raise Failure(
                "Not every server was reached. If one has moved, give its address with --server.", Exit.UNREACHABLE
            )

    def _accepted_keys(self) -> list[Key]:
        if keys := [key for key in self.keys if key.accepted]:
            return keys
        raise Failure(f"No server knows {shown(self.name)} yet. Play a game first.")

    async def _where_to_link(self) -> tuple[Invite, Api]:
        """The address for the other device, and the server. By default the last used, but home only while it runs."""
        if self.only:
            return self.only, (await reach(self.only, self.keys))[1]
        rooms = [seat.own_room for seat in Seats(self.folder).in_use(lambda seat: seat.own_room)]
        port = next((room.port for room in rooms if room and room.port), None)
        for key in self._accepted_keys():
            if key.address:
                return key.address, (await reach(key.address, [key]))[1]
            if port:
                return Invite((*own_addresses(), LOOPBACK)[0], port), await self.api_of(key)
        raise Failure("Another device can reach this computer only while `numerica host` runs. Start that first.")


async def _api_at(home: Server, key: Key) -> Api:
    return Api(Invite(LOOPBACK, await home.listen(LOOPBACK, 0)), key.secret)


async def _label(server: Api) -> None:
    """So that the list of devices tells them apart. It says nothing of who owns the computer."""
    system = platform.system().replace("Darwin", "macOS")
    await server.request("PATCH", "me", api.Naming(label=f"Terminal on {system}"))
