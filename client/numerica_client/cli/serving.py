"""`numerica serve`: from its flags to a running server."""

import asyncio
import logging
import signal
import sys
from dataclasses import fields
from importlib.resources import files
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.terminal import say
from numerica_client.invite import Invite
from numerica_server import loop
from numerica_server.config import Config
from numerica_server.limits import Limits
from numerica_server.server import Server


def run_server(flags: dict[str, Any]) -> None:
    config = _config(flags)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    loop.run(_serve(config, flags["host"], flags["port"]))


async def _serve(config: Config, host: str, port: int) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Server(config) as server:
        port = await server.listen(host, port)
        here = str(Invite(host or "::", port, secure=config.certificate is not None))
        public = f", with invites at {config.public_url}" if config.public_url else ""
        say(f"Serving rooms at {here}{public} (Ctrl-C stops).")
        await stop.wait()
    say("Stopped. Unfinished games go on when the server is started again.")


def _config(flags: dict[str, Any]) -> Config:
    if flags["key"] and not flags["cert"]:
        raise Failure("--key needs --cert as well.", Exit.USAGE)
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
        idle_seconds=flags["idle_seconds"],
        workers=flags["workers"],
        advertise=flags["advertise"],
        lease_seconds=flags["lease_seconds"],
        limits=Limits(**{limit.name: flags[limit.name] for limit in fields(Limits)}),
    )


def _listed(values: list[str] | None) -> list[str]:
    return [item for value in values or () for item in value.replace(",", " ").split()]


def _origin(text: str) -> str:
    if text != "*" and "://" not in text:
        raise Failure(f'--allow-origin takes an origin such as https://games.example, not "{text}".', Exit.USAGE)
    return text


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise Failure(f'--trust-proxy takes an address or a network, not "{text}".', Exit.USAGE) from None
