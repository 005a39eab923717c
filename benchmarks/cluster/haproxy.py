"""HAProxy on loopback, set up as in deploy/haproxy.cfg but with no TLS."""

import asyncio
import re
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from benchmarks.soak.node import Node
from numerica_protocol.errors import NumericaError

DEPLOYED = Path(__file__).parents[2] / "deploy" / "haproxy.cfg"


@asynccontextmanager
async def haproxy(first: Node, spare: Node) -> AsyncIterator[str]:
    """Gives its URL. It sends everybody to the first node for as long as that is well."""
    # A node loads its HTTP library at the first request, which on a busy machine could fail the first checks.
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        for node in (first, spare):
            (await session.get(f"{node.url}/healthz")).release()
    addresses = [node.url.removeprefix("http://") for node in (first, spare)]
    with socket.create_server(("127.0.0.1", 0)) as port, tempfile.NamedTemporaryFile("w", suffix=".cfg") as file:
        without_nodes = re.sub(r"(?m)^ +server .*\n", "", DEPLOYED.read_text())
        file.write(re.sub(r"bind .*", f"bind fd@{port.fileno()}", without_nodes))
        file.write(f"    server first {addresses[0]}\n    server spare {addresses[1]} backup\n")
        file.flush()
        command, shared = ("haproxy", "-f", file.name), [port.fileno()]
        check = await asyncio.create_subprocess_exec(*command, "-c", stdout=asyncio.subprocess.DEVNULL, pass_fds=shared)
        if await check.wait():
            raise NumericaError("HAProxy refused its configuration.")
        process = await asyncio.create_subprocess_exec(*command, "-q", "-db", pass_fds=shared)
        try:
            yield f"http://127.0.0.1:{port.getsockname()[1]}"
        finally:
            process.kill()
            await process.wait()
