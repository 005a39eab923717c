"""`numerica serve`: from its flags to a running server."""

import asyncio
import logging
import signal
import sys
from contextlib import AsyncExitStack
from dataclasses import fields
from importlib.resources import files
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.ssh_door import ServerDoor
from numerica_client.cli.terminal import say
from numerica_client.connection.invite import Invite
from numerica_client.door.setup import DoorLimits
from numerica_client.saved.seats import Seats
from numerica_client.wording import ssh_line
from numerica_protocol.wire.messages import SshDoor
from numerica_server import event_loop, garbage
from numerica_server.config import Config
from numerica_server.limits import Limits
from numerica_server.logs import begin_logging
from numerica_server.open_files import room_for_sockets
from numerica_server.server import Server
from numerica_server.store import sqlite_path
from numerica_server.store.purging import mark_as_own

log = logging.getLogger("numerica_server.serve")

WATCH_SECONDS = 5


def run_server(flags: dict[str, Any]) -> None:
    config = _config(flags)
    begin_logging(flags["log_format"])
    event_loop.run(_serve(config, flags))


async def _serve(config: Config, flags: dict[str, Any]) -> None:
    stop, most_sockets = asyncio.Event(), room_for_sockets()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Server(config) as server, AsyncExitStack() as extras:
        await _keep_own_games(server)
        if flags["metrics_port"] is not None:
            from numerica_server.metrics import serving_metrics

            at = await extras.enter_async_context(serving_metrics(server, flags["metrics_host"], flags["metrics_port"]))
            log.info("metrics at %smetrics", Invite(flags["metrics_host"] or "::", at))
        port = await server.listen(flags["host"], flags["port"])
        here = str(Invite(flags["host"] or "::", port, secure=config.certificate is not None))
        door = await _open_door(server, port, flags, extras)
        if most_sockets < config.limits.max_seats:
            log.warning("the open-file limit caps this server at %d players: raise `ulimit -Hn` for more", most_sockets)
        extras.callback(asyncio.create_task(_watch_open_files(server, most_sockets)).cancel)
        garbage.calm_collector()
        extras.callback(asyncio.create_task(garbage.keep_collecting(server.has_more_than)).cancel)
        public = f", with invites at {config.public_url}" if config.public_url else ""
        say(f"Serving rooms at {here}{public} (Ctrl-C stops).")
        if door:
            place = Invite.read_server(config.public_url) if config.public_url else Invite(_ssh_host(flags) or "::")
            say(f"By SSH: {ssh_line(place.to_room('CODE'), door.port)} (host key {door.fingerprint})")
        await stop.wait()
    say("Stopped. Unfinished games go on when the server is started again.")


async def _keep_own_games(server: Server) -> None:
    """The first release did not mark its rooms as `host`'s or `solo`'s, but their seats are saved beside the store."""
    if path := sqlite_path(server.config.store):
        await mark_as_own(server.journal.store, Seats(path.parent).own_rooms())


async def _open_door(server: Server, web_port: int, flags: dict[str, Any], extras: AsyncExitStack) -> SshDoor | None:
    if flags["ssh_port"] is None:
        return None
    limits = DoorLimits(**{limit.name: flags[f"ssh_{limit.name}"] for limit in fields(DoorLimits)})
    door = await extras.enter_async_context(ServerDoor(server, _ssh_host(flags), limits))
    return await door.open(web_port, flags["ssh_port"])


def _ssh_host(flags: dict[str, Any]) -> str:
    return str(flags["host"] if flags["ssh_host"] is None else flags["ssh_host"])


async def _watch_open_files(server: Server, most_sockets: int) -> None:
    """At the limit the loop closes each new connection without a word, so nothing else would tell."""
    was_full = False
    while True:
        await asyncio.sleep(WATCH_SECONDS)
        is_full = len(server.listener.sockets) >= most_sockets
        if is_full and not was_full:
            log.error(
                "the open-file limit is all but reached, at %d sockets: new players may be turned away", most_sockets
            )
        was_full = is_full


def _config(flags: dict[str, Any]) -> Config:
    if flags["key"] and not flags["cert"]:
        raise Failure("--key needs --cert as well.", Exit.USAGE)
    if flags["ssh_host"] is not None and flags["ssh_port"] is None:
        raise Failure("--ssh-host needs --ssh-port as well.", Exit.USAGE)
    public_url = flags["public_url"]
    return Config(
        store=flags["store"],
        web_files=Path(str(files("numerica_client") / "web")),
        public_url=str(Invite.read_server(public_url)) if public_url else None,
        allowed_origins=tuple(map(_origin, _listed(flags["allow_origin"]))),
        trusted_proxies=tuple(map(_network, _listed(flags["trust_proxy"]))),
        certificate=flags["cert"],
        key=flags["key"],
        keep_days=flags["keep_days"],
        keep_unfinished_days=flags["keep_unfinished_days"],
        keep_results_days=flags["keep_results_days"],
        time_zone=_time_zone(flags["time_zone"]),
        idle_seconds=flags["idle_seconds"],
        workers=flags["workers"],
        advertise=flags["advertise"],
        lease_seconds=flags["lease_seconds"],
        limits=Limits(**{limit.name: flags[limit.name] for limit in fields(Limits)}),
    )


def _listed(values: list[str] | None) -> list[str]:
    return [item for value in values or () for item in value.replace(",", " ").split()]


def _time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise Failure(f'--time-zone takes a name such as Europe/Paris or UTC, not "{name}".', Exit.USAGE) from None


def _origin(text: str) -> str:
    if text != "*" and "://" not in text:
        raise Failure(f'--allow-origin takes an origin such as https://games.example, not "{text}".', Exit.USAGE)
    return text


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise Failure(f'--trust-proxy takes an address or a network, not "{text}".', Exit.USAGE) from None
