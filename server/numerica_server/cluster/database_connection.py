"""One connection to the database. It reconnects by itself, and no call on it outlasts its deadline."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import psycopg
from psycopg.rows import TupleRow

from numerica_server.cluster.connecting import connect
from numerica_server.cluster.database_url import DatabaseUrl
from numerica_server.store.base import StoreError

SILENT = "the database does not answer"

# An ack promises that a move is on the disk, and the fencing counts on READ COMMITTED, whatever the site's defaults.
# A plan is kept, and one made while the journal was short must not go on scanning it when it is long.
SET_UP = """
    SELECT set_config('statement_timeout', %(milliseconds)s, false),
        set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
        set_config('default_transaction_isolation', 'read committed', false),
        set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)"""


class DatabaseError(StoreError):
    """Its text is for players, and `cause` is for the log."""

    def __init__(self, text: str, cause: str) -> None:
        super().__init__(text)
        self.cause = cause


class DatabaseConnection:
    """Each call is one statement and commits by itself, so a node that is stopped holds no lock."""

    def __init__(self, database: DatabaseUrl, seconds: float) -> None:
        self._database, self._seconds = database, seconds
        self._turn = asyncio.Lock()
        self._is_closed = False
        self._connection: psycopg.AsyncConnection[TupleRow] | None = None
        self._socket: socket.socket | None = None
        self._call: asyncio.Task[list[TupleRow]] | None = None

    @property
    def local_host(self) -> str | None:
        here = self._socket.getsockname() if self._socket else None
        return str(here[0]) if isinstance(here, tuple) else None

    async def run(self, statement: str, values: Mapping[str, Any] | None = None) -> list[TupleRow]:
        """Raises DatabaseError, after which the statement may have run, or may yet."""
        async with lock_within(self._turn, self._seconds):
            # In a task of its own: cancelled or not, the driver would go on waiting for a database that hangs.
            call = self._call = asyncio.create_task(self._execute(statement, values))
            try:
                await asyncio.wait([call], timeout=self._seconds)
            finally:
                if not call.done():
                    self._abort_call()
        if not call.done() or call.cancelled():
            raise DatabaseError(SILENT, f"no answer in {self._seconds:.2g} s")
        return call.result()

    async def aclose(self) -> None:
        self._is_closed = True
        self._abort_call()
        if self._call:
            await asyncio.wait([self._call])

    async def _execute(self, statement: str, values: Mapping[str, Any] | None) -> list[TupleRow]:
        try:
            connection = await self._connected()
            cursor = await connection.execute(statement, values, binary=True)
            return await cursor.fetchall() if cursor.rownumber is not None else []
        except (psycopg.Error, OSError) as error:
            if _is_lost(error) and self._call is asyncio.current_task():
                self._disconnect()
            raise DatabaseError(_for_players(error), self._database.cause(error)) from None

    async def _connected(self) -> psycopg.AsyncConnection[TupleRow]:
        if self._connection and self._socket and _is_quiet(self._socket):
            return self._connection
        self._disconnect()
        if self._is_closed:
            raise ConnectionAbortedError("the connection is closed")
        connection = await connect(self._database, self._seconds)
        self._connection, self._socket = connection, socket.socket(fileno=os.dup(connection.fileno()))
        try:
            await connection.execute(SET_UP, {"milliseconds": str(round(self._seconds * 1000))})
        except psycopg.Error:
            if self._connection is connection:
                self._disconnect()
            raise
        return connection

    def _abort_call(self) -> None:
        """End the call under way, by pulling its socket from under it."""
        call, connection = self._call, self._connection
        if call and not call.done():
            call.add_done_callback(_ignore_outcome)
            if connection:
                # The driver is still watching its descriptor, which must not be closed and reused meanwhile.
                self._connection = None
                call.add_done_callback(lambda _: connection.pgconn.finish())
            else:
                call.cancel()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.pgconn.finish()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._socket.close()
        self._connection = self._socket = None


@asynccontextmanager
async def lock_within(lock: asyncio.Lock, seconds: float) -> AsyncIterator[None]:
    """With a deadline on the wait, so that a queue behind a database that hangs is refused all at once."""
    try:
        async with asyncio.timeout(seconds):
            await lock.acquire()
    except TimeoutError:
        raise DatabaseError(SILENT, f"a call waited {seconds:.2g} s for its turn") from None
    try:
        yield
    finally:
        lock.release()


def _is_quiet(idle: socket.socket) -> bool:
    """All that a database says unasked is goodbye. Looking first saves the call that would fail after a restart."""
    try:
        idle.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _is_lost(error: Exception) -> bool:
    # A primary that has become a standby refuses writes, and only a new connection finds the next one.
    return isinstance(error, OSError | psycopg.OperationalError | psycopg.errors.ReadOnlySqlTransaction)


def _for_players(error: Exception) -> str:
    if isinstance(error, psycopg.errors.DiskFull):
        return "the database's disk is full"
    if isinstance(error, psycopg.errors.QueryCanceled):
        return SILENT
    if _is_lost(error):
        return "the database cannot be reached"
    return f"the database refused, with code {getattr(error, 'sqlstate', None)}"


def _ignore_outcome(call: asyncio.Task[Any]) -> None:
    if not call.cancelled():
        call.exception()
