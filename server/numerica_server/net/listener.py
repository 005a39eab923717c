"""The listening port and its sockets, all kept alive by one timer."""

import asyncio
import errno
import socket
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from websockets.http11 import Request, Response

from numerica_protocol.errors import NumericaError
from numerica_server.config import Config
from numerica_server.limits import over_limit
from numerica_server.live.admission import Admission
from numerica_server.net.origin_and_address import client_address, is_allowed_origin
from numerica_server.net.site import Site, plain
from numerica_server.net.websocket import WebSocket
from numerica_server.net.windows_acceptor import WindowsAcceptor

BACKLOG = 4096
GOODBYE_SECONDS = 1.0


class CannotListen(NumericaError):
    pass


class PortTaken(CannotListen):
    pass


class Listener:
    def __init__(self, config: Config, admission: Admission, site: Site, public_url: Callable[[], str | None]) -> None:
        self.limits, self.admission = config.limits, admission
        self.sockets: set[WebSocket] = set()
        self._config, self._site, self._public_url = config, site, public_url
        self._unseated: dict[WebSocket, int] = {}
        """Sockets with no seat yet, and their age in ticks."""
        self._servers: list[asyncio.Server | WindowsAcceptor] = []
        self._emptied = asyncio.Event()

    async def listen(self, host: str, port: int) -> int:
        """An empty host is every interface. Returns the port, which the system picks if given 0."""
        tls = tls_of(self._config)
        try:
            bound = await asyncio.to_thread(bind, host, port)
            self._servers.append(await self._accept_on(bound, tls))
        except (socket.gaierror, UnicodeError):
            raise CannotListen(f"Cannot listen on {host}: there is no such address.") from None
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise PortTaken(f"Port {port} is taken. Stop what uses it, or choose another with --port.") from None
            # os.strerror does not know the socket errors of Windows.
            cause = (error.strerror or "this machine does not have that address").partition(" (while")[0].rstrip(".")
            raise CannotListen(f"Cannot listen on {host}, port {port}: {cause}.") from None
        return int(bound.getsockname()[1])

    def opened(self, socket: WebSocket) -> None:
        self.sockets.add(socket)
        self._unseated[socket] = 0
        # The oldest gives way, so that a crowd of silent sockets cannot keep a player out.
        if len(self._unseated) > self.limits.max_strangers:
            self._drop_unseated(next(iter(self._unseated)), "max_strangers", "Too many sockets have no seat yet")

    def seated(self, socket: WebSocket) -> None:
        self._unseated.pop(socket, None)

    def closed(self, socket: WebSocket) -> None:
        self.sockets.discard(socket)
        self._unseated.pop(socket, None)
        if not self.sockets:
            self._emptied.set()

    def answer(self, socket: WebSocket, request: Request) -> Response | None:
        if request.path.partition("?")[0] != "/ws":
            return self._site.respond(request)
        allowed = [*self._config.allowed_origins, *filter(None, [self._public_url()])]
        if not is_allowed_origin(request.headers, allowed):
            return plain(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect. See --allow-origin.")
        socket.address = client_address(socket.address, request.headers, self._config.trusted_proxies)
        return None

    def tick(self) -> None:
        for each in list(self.sockets):
            each.tick()
        for unseated, age in list(self._unseated.items()):
            if age < self.limits.hello_seconds:
                self._unseated[unseated] = age + 1
            else:
                self._drop_unseated(unseated, "hello_seconds", "No room was created, joined or resumed in time")

    def stop_listening(self) -> None:
        for server in self._servers:
            server.close()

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

    async def _accept_on(self, bound: socket.socket, tls: ssl.SSLContext | None) -> asyncio.Server | WindowsAcceptor:
        if sys.platform == "win32":
            return WindowsAcceptor(lambda: WebSocket(self), bound, BACKLOG, tls)
        loop = asyncio.get_running_loop()
        return await loop.create_server(lambda: WebSocket(self), sock=bound, backlog=BACKLOG, ssl=tls)

    def _drop_unseated(self, unseated: WebSocket, limit: str, why: str) -> None:
        del self._unseated[unseated]
        if unseated.guest:
            unseated.guest.dismiss("limit", over_limit(self.limits, limit, why).message, retry=True)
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
