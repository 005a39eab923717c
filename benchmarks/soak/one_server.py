"""One server on SQLite, for the soak to kill."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.soak.forked import ForkedNode
from benchmarks.soak.killing import soak
from benchmarks.soak.run import Run
from benchmarks.soak.stored import Rows
from numerica_protocol.errors import NumericaError
from numerica_server.store import FILE_NAME
from numerica_server.store.sql import Dialect, in_dialect


class OneServer:
    dialect: Dialect = "sqlite"

    def __init__(self, home: Path) -> None:
        self.path = home / "disk" / "numerica" / FILE_NAME
        self.node = ForkedNode(home, "--store", f"sqlite:{self.path}")

    @property
    def urls(self) -> list[str]:
        return [self.node.url]

    async def soak(self, rooms: int, kills: int) -> Run:
        try:
            await self.restart()
            return await soak(self, rooms, kills)
        finally:
            await self.node.kill()

    async def kill(self) -> None:
        await self.node.kill()

    async def select(self, statement: str) -> Rows:
        # Read-only, so that the file is left for the server to recover.
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as file:
                return file.execute(in_dialect("sqlite", statement)).fetchall()
        except sqlite3.Error as error:
            raise NumericaError(f"the store cannot be read: {error}") from None

    async def restart(self) -> None:
        await self.node.start()

    def tracebacks(self) -> list[str]:
        return self.node.tracebacks()
