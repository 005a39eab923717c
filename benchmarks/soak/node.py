"""A real server in a process of its own."""

import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path

from numerica_protocol.errors import NumericaError


class Node:
    """A `numerica serve` on loopback that comes back on the same port."""

    def __init__(self, home: Path, *options: str) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self._home, self._options, self._log = home, options, home / "server.log"
        self._port = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    @property
    def pid(self) -> int:
        return self._process.pid

    async def start(self) -> None:
        serve = ["serve", "--host", "127.0.0.1", "--port", str(self._port), *self._options]
        env = {name: value for name, value in os.environ.items() if not name.startswith("NUMERICA_")}
        env |= {"NUMERICA_HOME": str(self._home), "NUMERICA_NO_MDNS": "1"}
        env |= {f"NUMERICA_MAX_{limit}": "0" for limit in ("ROOMS_PER_ADDRESS", "PLAYERS_PER_ADDRESS", "REQUESTS")}
        listening = re.search(rb"127\.0\.0\.1:(\d+)", await self._launch(serve, env))
        if listening is None:
            raise NumericaError(f"The server did not start: {self.log()[-500:]}")
        self._port = int(listening[1])

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    async def ended(self) -> None:
        await self._process.wait()

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.signal(signal.SIGKILL)
        await self.ended()

    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def tracebacks(self) -> list[str]:
        return [f"the server logged: {each}" for each in re.findall(r"Traceback.*\n(?: .*\n)*.*", self.log())]

    async def _launch(self, arguments: list[str], env: dict[str, str]) -> bytes:
        """Returns the first line that it prints."""
        with self._log.open("a") as log:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "numerica_client.cli", *arguments, env=env, stdout=PIPE, stderr=log
            )
        assert self._process.stdout
        return await self._process.stdout.readline()
