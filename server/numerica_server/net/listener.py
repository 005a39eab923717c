"""The listening port and its connections: one timer for them all, and the limits on those with no seat."""

import asyncio
import errno
import socket
import ssl
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_network
from typing import TYPE_CHECKING

from websockets.http11 import Request

from numerica_protocol.errors import NumericaError
from numerica_server.archive.worker_thread import in_worker_thread
from numerica_server.config import Config
from numerica_server.limits import over_limit
from numerica_server.net.context import Context
from numerica_server.net.few_at_a_time import FewAtATime
from numerica_server.net.file_line import FileLine
from numerica_server.net.http_connection import HttpConnection
from numerica_server.net.origin_and_address import Network, client_address, is_allowed_origin
from numerica_server.net.websocket import WebSocket
from numerica_server.net.windows_acceptor import WindowsAcceptor
from numerica_server.slices import Steps, slices

if TYPE_CHECKING:
    from aiohttp.web import AppRunner, RequestHandler

Connection = HttpConnection | WebSocket

BACKLOG = 4096
HTTP_AT_ONCE = 4
"""New HTTP connections that are taken up in one turn of the loop, since a whole hall may ask at once."""
GOODBYE_SECONDS = 1.0
LOOPBACK = "127.0.0.1"


class CannotListen(NumericaError):
    pass


class PortTaken(CannotListen):
    pass


class Listener:
    def __init__(self, server: Context) -> None:
        self.limits, self.admission = server.config.limits, server.admission
        self.sockets: set[Connection] = set()
        self.file_line = FileLine()
        self._server, self._config = server, server.config
        self._unseated: dict[Connection, int] = {}
        """Connections with no seat, oldest first, and their age in ticks."""
        self._http: asyncio.Task[AppRunner] | None = None
        self._http_turns = asyncio.Semaphore(HTTP_AT_ONCE)
        self._acceptors: list[asyncio.Server | WindowsAcceptor] = []
        self._emptied = asyncio.Event()
        self._few_at_a_time = FewAtATime()
        self._door_ports: list[tuple[str, int]] = []

    async def listen(self, host: str, port: int) -> int:
        """An empty host is every interface. Returns the port, which the system picks if given 0."""
        tls = tls_of(self._config)
        try:
            bound = await asyncio.to_thread(bind, host, port)
            self._acceptors.append(await self._accept_on(bound, tls))
        except (socket.gaierror, UnicodeError):
            raise CannotListen(f"Cannot listen on {host}: there is no such address.") from None
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise PortTaken(f"Port {port} is taken. Stop what uses it, or choose another with --port.") from None
            # os.strerror does not know the socket errors of Windows.
            cause = (error.strerror or "this machine does not have that address").partition(" (while")[0].rstrip(".")
            raise CannotListen(f"Cannot listen on {host}, port {port}: {cause}.") from None
        return int(bound.getsockname()[1])

    async def listen_for_door(self) -> int:
        bound = bind(LOOPBACK, 0)
        self._door_ports.append(bound.getsockname())
        self._acceptors.append(await self._accept_on(bound, None))
        return self._door_ports[-1][1]

    def proxies_at(self, sockname: tuple[str, int] | None) -> Sequence[Network]:
        """Whose X-Forwarded-For is believed on a connection that was made to that address and port."""
        return [ip_network(LOOPBACK)] if sockname in self._door_ports else self._config.trusted_proxies

    def opened(self, socket: Connection) -> None:
        self.sockets.add(socket)
        self._unseated[socket] = 0
        # The oldest gives way, so that a crowd of silent sockets cannot keep a player out.
        if len(self._unseated) > self.limits.max_strangers:
            self._drop_unseated(next(iter(self._unseated)), "max_strangers")

    def seated(self, socket: WebSocket) -> None:
        self._unseated.pop(socket, None)

    def closed(self, socket: Connection) -> None:
        self.sockets.discard(socket)
        self._unseated.pop(socket, None)
        if not self.sockets:
            self._emptied.set()

    def restart_timeout(self, connection: HttpConnection) -> None:
        if self._unseated.pop(connection, None) is not None:
            self._unseated[connection] = 0

    def in_turn(self, work: Callable[[], None]) -> None:
        self._few_at_a_time.do(work)

    def upgrade(self, connection: HttpConnection, transport: asyncio.Transport, request: bytes) -> None:
        self.sockets.discard(connection)
        age, websocket = self._unseated.pop(connection, 0), WebSocket(self)
        transport.set_protocol(websocket)
        websocket.connection_made(transport)
        self._unseated[websocket] = age
        if transport.get_write_buffer_size():
            websocket.pause_writing()  # The transport may have said so already, and does not say it twice.
        websocket.data_received(request)

    def allows(self, socket: WebSocket, request: Request) -> bool:
        socket.address = client_address(socket.address, request.headers, self.proxies_at(socket.sockname))
        allowed = [*self._config.allowed_origins, *filter(None, [self._server.public_url])]
        return is_allowed_origin(request.headers, allowed)

    async def new_http_handler(self) -> "RequestHandler":
        self._http = self._http or asyncio.create_task(self._start_http())
        async with self._http_turns:
            runner = await asyncio.shield(self._http)
            await asyncio.sleep(0)
        assert runner.server
        return runner.server()

    def tick(self) -> Steps:
        self.file_line.tick()
        for some in slices(list(self.sockets)):
            for each in self.sockets.intersection(some):
                each.tick()
                if (age := self._unseated.get(each)) is not None and age < self.limits.hello_seconds:
                    self._unseated[each] = age + 1
                elif age is not None:
                    self._drop_unseated(each, "hello_seconds")
            yield

    def stop_listening(self) -> None:
        for acceptor in self._acceptors:
            acceptor.close()

    async def close(self) -> None:
        self._emptied.clear()
        for each in list(self.sockets):
            each.close()
        if self.sockets:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), GOODBYE_SECONDS)
        for each in list(self.sockets):
            each.abort()
        await asyncio.sleep(0)
        if self._http and not self._http.cancel() and not self._http.exception():
            await self._http.result().cleanup()

    async def _start_http(self) -> "AppRunner":
        """At the first request, since many servers never get one. It is slow, so play goes on meanwhile."""
        await in_worker_thread(import_module, "numerica_server.net.http_app")
        from numerica_server.net.http_app import make_app, start_app

        return await start_app(await in_worker_thread(make_app, self._server))

    async def _accept_on(self, bound: socket.socket, tls: ssl.SSLContext | None) -> asyncio.Server | WindowsAcceptor:
        if sys.platform == "win32":
            return WindowsAcceptor(lambda: HttpConnection(self), bound, BACKLOG, tls)
        loop = asyncio.get_running_loop()
        return await loop.create_server(lambda: HttpConnection(self), sock=bound, backlog=BACKLOG, ssl=tls)

    def _drop_unseated(self, unseated: Connection, limit: str) -> None:
        del self._unseated[unseated]
        if isinstance(unseated, WebSocket) and unseated.guest:
            unseated.guest.dismiss("limit", over_limit(self.limits, limit).message, retry=True)
        else:
            unseated.abort()


def bind(host: str, port: int) -> socket.socket:
    if host in ("", "::") and socket.has_dualstack_ipv6():
        bound = socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    else:
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        bound = socket.create_server(address, family=family)
    # Accepted sockets inherit it. asyncio sets it only on sockets of its own making.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound


def tls_of(config: Config) -> ssl.SSLContext | None:
    if config.certificate is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # The empty password keeps OpenSSL from stopping to ask for one.
        context.load_cert_chain(config.certificate, config.key, password="")
    except ssl.SSLError:
        raise CannotListen(f"{config.certificate} and its key are not a matching, unencrypted PEM pair.") from None
    except OSError as error:
        raise CannotListen(f"Cannot read the certificate {config.certificate} or its key: {error.strerror}.") from None
    return context
