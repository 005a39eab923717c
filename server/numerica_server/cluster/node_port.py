"""The port at which the other nodes reach this one."""

import errno
import re
import secrets
import socket

from numerica_server.cluster import node_auth
from numerica_server.cluster.lease import NodeInfo
from numerica_server.config import Config
from numerica_server.net.listener import CannotListen, PortTaken, bind

ADDRESS = re.compile(r"(?:\[(?P<six>[\w:.%]+)\]|(?P<host>[\w.-]+))(?::(?P<port>\d{1,5}))?", re.ASCII)


def open_port(config: Config, local_host: str | None) -> tuple[socket.socket, NodeInfo]:
    """Unless told otherwise: a free port, at the address from which this machine reaches the database."""
    host, port = _advertised(config.advertise) if config.advertise else (local_host or "127.0.0.1", 0)
    try:
        bound = _bind(host, port)
    except (socket.gaierror, UnicodeError):
        raise CannotListen(f"Cannot advertise {host}: there is no such address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(f"Port {port} is taken. --advertise needs a port of its own, not that of --port.") from None
        raise CannotListen(f"Cannot listen for other nodes on {host}, port {port}: {error.strerror}.") from None
    certificate = node_auth.digest_of(config.certificate) if config.certificate else None
    return bound, NodeInfo(host, bound.getsockname()[1], secrets.token_bytes(node_auth.SIZE), certificate)


def _advertised(text: str) -> tuple[str, int]:
    found = ADDRESS.fullmatch(text)
    host = found and (found["six"] or found["host"])
    if not found or host in ("0.0.0.0", "::") or int(found["port"] or 0) > 65535:
        raise CannotListen("--advertise takes an address that other nodes can dial: 10.0.0.5, node1:5214 or [fd00::5].")
    return str(host), int(found["port"] or 0)


def _bind(host: str, port: int) -> socket.socket:
    if host != "localhost" and re.fullmatch(r"[\w.-]*[a-z][\w.-]*", host, re.IGNORECASE):
        # A machine's own name often means loopback to it, and something else to everybody else.
        socket.getaddrinfo(host, port)
        return bind("", port)
    try:
        return bind(host, port)
    except OSError as error:
        # In a container, or behind a NAT, the address that others dial is not one of this machine's own.
        if error.errno == errno.EADDRNOTAVAIL and port:
            return bind("", port)
        raise
