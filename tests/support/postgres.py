"""A throwaway PostgreSQL on loopback, and a cable to it that can be made to fail."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

PATIENCE = 120
HASTY = ("fsync=off", "shared_buffers=16MB", "autovacuum=off")


def programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def why_not():
    if os.name != "posix":
        return "a cluster does not run on this system"
    if not find_spec("psycopg"):
        return "psycopg is not installed: pip install '.[postgres]'"
    return None if programs() else "PostgreSQL's server is not installed: apt-get install postgresql"


class Postgres:
    """It comes back on the same port each time it is started."""

    def __init__(self, settings=HASTY):
        self.port, self.process, self._settings = 0, None, settings

    @property
    def url(self):
        return f"postgresql://numerica@127.0.0.1:{self.port}/postgres"

    def start(self):
        settings = ("listen_addresses=127.0.0.1", "unix_socket_directories=", f"port={self.port}", *self._settings)
        command = [programs() / "postgres", "-D", self._folder, *(f"--{each}" for each in settings)]
        log = self._folder / "log"
        with log.open("w") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **self._as_its_user)
        for _ in range(PATIENCE * 50):
            if "ready to accept connections" in log.read_text():
                return
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0.02)
                break
        raise RuntimeError(f"PostgreSQL did not start: {log.read_text()}")

    def stop(self, crash=False):
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(PATIENCE)

    def sql(self, statement, *values):
        import psycopg

        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="numerica-postgres-"))
        self._as_its_user = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._as_its_user |= {"user": "nobody", "extra_groups": []}
        options = ["--username=numerica", "--auth=trust", "--no-sync", "--no-locale", "--encoding=UTF8"]
        subprocess.run(
            [programs() / "initdb", *options, self._folder], check=True, stdout=subprocess.DEVNULL, **self._as_its_user
        )
        (self._folder / "pg_hba.conf").write_text(
            "host all numerica 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        )
        # Bound but not listening: PostgreSQL can share it, and the system gives it to nobody else during a restart.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        self.port = self._reserved.getsockname()[1]
        self.start()
        return self

    def __exit__(self, *_):
        self.stop(crash=True)
        self._reserved.close()
        shutil.rmtree(self._folder)


class Cable:
    """Carries connections to a port on loopback."""

    def __init__(self, to_port):
        self.carried = bytearray()
        self.plugged = asyncio.Event()
        """While this is clear, nothing gets through and nothing is refused."""
        self.plugged.set()
        self._to_port, self._tasks, self._trap = to_port, set(), None

    @property
    def url(self):
        return f"postgresql://numerica@127.0.0.1:{self.port}/postgres"

    def waylay(self, marker):
        """Break the next connection that sends this, and hold back what it sent.

        The future's result is an async function that delivers it after all, and returns once that has been answered.
        """
        self._trap = marker, asyncio.get_running_loop().create_future(), False
        return self._trap[1]

    def lose_answer(self, marker):
        """Let the next request with this in it through, and break its connection in place of the answer."""
        self._trap = marker, asyncio.get_running_loop().create_future(), True
        return self._trap[1]

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connected, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _connected(self, reader, writer):
        self._tasks.add(asyncio.create_task(self._carry(reader, writer)))

    async def _carry(self, near_reader, near):
        far = answers = None
        try:
            far_reader, far = await asyncio.open_connection("127.0.0.1", self._to_port)
            answers = asyncio.create_task(self._answers(far_reader, near))
            while data := await self._read(near_reader):
                if self._trap and self._trap[0] in data:
                    answers.cancel()
                    await asyncio.wait([answers])
                    await self._spring(data, near, far_reader, far)
                    return
                far.write(data)
        finally:
            near.close()
            if far:
                answers.cancel()
                far.close()

    async def _answers(self, far_reader, near):
        while data := await self._read(far_reader):
            near.write(data)
        near.close()

    async def _spring(self, data, near, far_reader, far):
        (_, sprung, at_once), self._trap = self._trap, None

        async def deliver():
            far.write(data)
            await far_reader.readuntil(b"Z\0\0\0\5I")  # ReadyForQuery

        if at_once:
            await deliver()
        near.close()
        sprung.set_result(deliver)
        await asyncio.Future()

    async def _read(self, reader):
        data = b""
        with suppress(OSError):
            data = await reader.read(2**16)
        await self.plugged.wait()
        self.carried += data
        return data
