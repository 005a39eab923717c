"""A node's right to its rooms: a row in `nodes` that it must keep renewing.

The database's clock decides. Any node deletes a row that has expired, which frees that node's rooms in the same
transaction, and every write locks its node's row, so none can come after. A node counts its lease from before it
asked, and so gives its rooms up before anybody can take them.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from numerica_server.cluster.database_connection import DatabaseConnection, DatabaseError

log = logging.getLogger(__name__)

FIRST_TRIES = 10
LEAST_PATIENCE = 2.5

BEGIN = """
    WITH former AS (DELETE FROM numerica.nodes WHERE id = %(former)s)
    INSERT INTO numerica.nodes (id, expires, host, port, key, certificate)
    VALUES (%(id)s, clock_timestamp() + make_interval(secs => %(seconds)s),
        %(host)s, %(port)s, %(key)s, %(certificate)s)"""
RENEW = """
    UPDATE numerica.nodes SET expires = clock_timestamp() + make_interval(secs => %(seconds)s)
    WHERE id = %(id)s AND expires > clock_timestamp() RETURNING id"""
REAP = """
    DELETE FROM numerica.nodes
    WHERE id IN (SELECT id FROM numerica.nodes WHERE expires <= clock_timestamp() FOR UPDATE SKIP LOCKED)
    RETURNING host, port"""
END = "DELETE FROM numerica.nodes WHERE id = %(id)s"


class NodeInfo(NamedTuple):
    """How other nodes reach one. Only those who can read the database have it."""

    host: str
    port: int
    key: bytes
    certificate: bytes | None
    """The digest of its certificate, if it speaks TLS."""

    def __repr__(self) -> str:
        return f"{self.host}, port {self.port}"


@dataclass
class Term:
    """One unbroken lease. A node whose lease has run out begins a new term, with no rooms."""

    id: int
    until: float
    epoch: int = 0
    """Rises after each write that went unanswered."""
    rooms: set[str] = field(default_factory=set)


def renewal_interval(lease_seconds: float) -> float:
    return min(1.0, lease_seconds / 8)


def deadline_of(lease_seconds: float) -> float:
    """Of a renewal, or of dialling another node. One that hangs leaves time for another."""
    return lease_seconds / 3


def patience_of(lease_seconds: float) -> float:
    """For any other call. It may outlast a short lease, since the fence and not the deadline keeps a write safe."""
    return max(LEAST_PATIENCE, deadline_of(lease_seconds))


def now() -> float:
    """Where the system has one, by a clock that goes on while the machine sleeps."""
    clock = getattr(time, "CLOCK_BOOTTIME", None)
    return time.monotonic() if clock is None else time.clock_gettime(clock)


class Lease:
    def __init__(
        self, connection: DatabaseConnection, seconds: float, info: NodeInfo | None, on_lapse: Callable[[], None]
    ) -> None:
        self.trouble: DatabaseError | None = None
        self._connection, self._seconds, self._on_lapse = connection, seconds, on_lapse
        self._info = info._asdict() if info else dict.fromkeys(NodeInfo._fields)
        self._term = Term(0, 0)
        self._expiry: asyncio.TimerHandle | None = None
        self._renewing: asyncio.Task[None] | None = None

    @property
    def term(self) -> Term | None:
        """Read off the clock each time, since a process that was stopped wakes with its timers still to run."""
        return self._term if now() < self._term.until else None

    async def take(self) -> None:
        # A machine on which many nodes are starting may miss a deadline.
        for _ in range(FIRST_TRIES):
            with suppress(DatabaseError):
                await self._begin()
                break
        else:
            await self._begin()
        self._renewing = asyncio.create_task(self._keep_renewing())

    async def give_up(self) -> None:
        """If the database is away, the lease runs out by itself."""
        if self._renewing:
            self._renewing.cancel()
        if self._expiry:
            self._expiry.cancel()
        self._term.until = 0
        with suppress(DatabaseError):
            await self._connection.run(END, {"id": self._term.id})

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(renewal_interval(self._seconds))
            try:
                if not await self._renew():
                    self._lapse()
                    await self._begin()
                for host, port in await self._connection.run(REAP):
                    log.warning("the lease of the node at %s, port %s, has run out, and its rooms are free", host, port)
                self._note(None)
            except DatabaseError as trouble:
                self._note(trouble)

    async def _begin(self) -> None:
        asked, term = now(), Term(secrets.randbits(63), 0)
        await self._connection.run(
            BEGIN, {"id": term.id, "former": self._term.id, "seconds": self._seconds, **self._info}
        )
        self._term = term
        self._extend(asked)

    async def _renew(self) -> bool:
        asked, term = now(), self.term
        if term and await self._connection.run(RENEW, {"id": term.id, "seconds": self._seconds}) and self.term:
            self._extend(asked)
            return True
        return False

    def _extend(self, asked: float) -> None:
        if self._expiry:
            self._expiry.cancel()
        self._term.until = asked + self._seconds
        self._expiry = asyncio.get_running_loop().call_later(self._term.until - now(), self._lapse)

    def _lapse(self) -> None:
        if self._expiry:
            self._expiry.cancel()
            self._expiry, self._term.until = None, 0
            log.error("this node's lease has run out, and it has given up its %d rooms", len(self._term.rooms))
            self._on_lapse()

    def _note(self, trouble: DatabaseError | None) -> None:
        if trouble and not self.trouble:
            log.error("cannot renew the lease: %s", trouble.cause)
        elif self.trouble and not trouble:
            log.info("the database is back")
        self.trouble = trouble
