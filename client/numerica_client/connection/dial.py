"""Opening a socket and being welcomed, with every way that it fails put into one sentence."""

import asyncio
import json
import os
import socket
import ssl
import struct
import sys
from contextlib import suppress
from typing import cast

import truststore
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, InvalidStatus, ProxyError, WebSocketException

from numerica_client.connection.invite import Invite
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import printable
from numerica_protocol.wire.commands import Greeting, write_command
from numerica_protocol.wire.messages import Bye, Error, Message, Welcome, read_frame
from numerica_protocol.wire.parts import PROTOCOL

DIAL_SECONDS = 8.0
# Together these notice a dead link within ten seconds.
PING_SECONDS, PONG_SECONDS, CLOSE_SECONDS = 3.0, 6.0, 0.5
LARGEST_FRAME = 2**28
OPENING_ERRORS = OSError, EOFError, WebSocketException, ImportError


class Unreachable(NumericaError):
    """The server could not be reached, or the link to it is down. It may be worth trying again."""


class CutOff(Unreachable):
    """The socket opened, and was cut or fell silent before the welcome. The server may have acted on the hello."""


class Refused(NumericaError):
    """The server said no. `code` is one of those in docs/protocol.md."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Socket(ClientConnection):
    heard_at = 0.0
    """When a byte last came, in the loop's time. A long frame on a slow link is not silence."""

    def data_received(self, data: bytes) -> None:
        self.heard_at = self.loop.time()
        super().data_received(data)


async def open_socket(invite: Invite) -> Socket:
    """Raises one of OPENING_ERRORS, and has no time limit."""
    opened = await connect(
        invite.socket_url,
        additional_headers=invite.headers,
        proxy=None if invite.is_nearby else True,
        ssl=tls() if invite.secure else None,
        compression=None,
        open_timeout=None,
        ping_interval=PING_SECONDS,
        ping_timeout=PONG_SECONDS,
        close_timeout=CLOSE_SECONDS,
        max_size=LARGEST_FRAME,
        create_connection=Socket,
    )
    return cast(Socket, opened)


async def dial(invite: Invite, hello: Greeting, link: Socket | None = None) -> tuple[Socket, list[Message]]:
    """The open socket and its first frame, which begins with the welcome. `link` is one that is open already."""
    try:
        async with asyncio.timeout(DIAL_SECONDS):
            link = link or await open_socket(invite)
            await link.send(write_command(hello.model_copy(update={"protocol": hello.protocol, "described": True})))
            return link, _welcoming(await link.recv())
    except BaseException as error:
        if link:
            abandon(link)
            if isinstance(error, OSError | ConnectionClosed):
                how = "fell silent" if isinstance(error, TimeoutError) else "was cut"
                raise CutOff(f"The link to {invite.address} {how} before the server answered. Try again.") from None
        if isinstance(error, OPENING_ERRORS):
            raise Unreachable(printable(_cause(error, invite))) from None
        raise


def tls() -> ssl.SSLContext:
    """Trust what the system trusts: python.org's Python for macOS has no root certificates of its own."""
    # truststore heeds these only on Linux.
    is_overridden = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
    # On Windows, Python reads the system's store itself. Under Wine, truststore would accept an unknown issuer.
    if is_overridden or sys.platform == "win32":
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def abandon(link: Socket) -> None:
    """Reset, or the system goes on resending our `resume`, which could arrive after a later one and replace it."""
    no_lingering = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    with suppress(OSError, AttributeError):  # The socket may be gone already.
        link.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
    link.transport.abort()


def _welcoming(frame: str | bytes) -> list[Message]:
    stranger = Refused("bad_protocol", "What answers at that address is not a Numerica server.")
    try:
        version = json.loads(frame)[0].get("protocol", PROTOCOL)
        messages = read_frame(frame) if version == PROTOCOL else []
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise stranger from None
    match messages:
        case [Welcome(), *_]:
            return messages
        case [Error() as error, *_]:
            raise Refused(error.code, error.message)
        case [Bye() as bye, *_]:
            raise Refused("unavailable" if bye.retry else bye.reason, bye.message)
    if version == PROTOCOL:
        raise stranger
    theirs = printable(str(version))[:10]
    raise Refused(
        "bad_protocol", f"That server speaks protocol {theirs} and this client {PROTOCOL}: update the older one."
    )


def _cause(error: Exception, invite: Invite) -> str:
    where = invite.address
    match error:
        case TimeoutError():
            return (
                f"No answer from {where}. A firewall on the host's machine, or a guest Wi-Fi that keeps its devices "
                "apart, is the likely cause."
            )
        case socket.gaierror():
            return f"No machine called {invite.host} can be found. Check the invite."
        case ssl.SSLCertVerificationError():
            return f"The certificate of {where} is not trusted: {error.verify_message.rstrip('. ')}."
        case ssl.SSLError():
            return f"{where} does not speak HTTPS. Try the invite with http://."
        case ConnectionRefusedError():
            return f"No server is running at {where}. Check the invite, and that the host's game is still open."
        case InvalidStatus(response=response):
            return (
                f"{where} answered HTTP {response.status_code} and not as a Numerica server. "
                "Check the invite; a proxy in between must pass WebSockets."
            )
        case InvalidProxy() | ProxyError() | ImportError():  # The last is a SOCKS proxy without its library.
            return f"Cannot reach {where} through your web proxy. Check HTTPS_PROXY and its kin, or set NO_PROXY."
        case OSError():
            return f"Cannot reach {where}: {(error.strerror or 'nothing answers there').rstrip('.')}."
    return f"What answers at {where} is not a Numerica server{'' if invite.secure else ', or it wants https://'}."
