"""Invites, read as people paste or type them."""

import ipaddress
import re
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from numerica_protocol.codes import ALPHABET, LENGTH, is_code, read_code
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import printable

DEFAULT_PORT = 5213
_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_EXAMPLE = "http://192.168.1.20:5213/KWTBR"


class BadInvite(NumericaError):
    pass


@dataclass(frozen=True)
class Invite:
    """A server's address, and the code of a room on it once there is one."""

    host: str
    port: int = DEFAULT_PORT
    code: str = ""
    path: str = ""
    """A proxy's sub-path, such as "/games"."""
    secure: bool = False

    @classmethod
    def read(cls, text: str) -> "Invite":
        server = cls.read_server(text)
        path, _, last = server.path.rpartition("/")
        code = read_code(last)
        if not code:
            lacks = "the server's address" if is_code(read_code(server.host)) else "the room code"
            raise BadInvite(f"That invite lacks {lacks}. A whole one looks like {_EXAMPLE}")
        if not is_code(code):
            raise BadInvite(
                f'"{printable(last)[:20]}" is not a room code: a code is {LENGTH} of the letters {ALPHABET}.'
            )
        return replace(server, path=path, code=code)

    @classmethod
    def read_server(cls, text: str) -> "Invite":
        typed = "".join(printable(text).split()).strip("<>\"'“”‘’().,;!").replace("\\", "/")
        scheme, _, rest = typed.rpartition("://")
        secure = _SECURE.get(scheme.lower() or "http")
        try:
            parts = urlsplit(f"//{_bracketed(rest)}")
            host, port = parts.hostname, parts.port
            (host or "").encode("idna")
        except ValueError:
            host = port = None
        if secure is None or not host:
            raise BadInvite(f'"{typed[:60]}" is not an address. An invite looks like {_EXAMPLE}')
        # With a scheme it is a URL and means what it means in a browser. Without one, people mean our port.
        usual = 443 if secure else 80 if scheme else DEFAULT_PORT
        return cls(host, port or usual, path=re.sub("/+", "/", parts.path).rstrip("/"), secure=secure)

    def to_room(self, code: str) -> "Invite":
        return replace(self, code=code)

    @property
    def address(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == (443 if self.secure else 80) else f"{host}:{self.port}"

    @property
    def socket_url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.address}{self.path}/ws"

    @property
    def is_nearby(self) -> bool:
        """Whether the server is on this machine or its network, where no web proxy could reach it."""
        try:
            return not ipaddress.ip_address(self.host).is_global
        except ValueError:
            return "." not in self.host or self.host.endswith((".local", ".localhost", ".lan", ".home.arpa"))

    def __str__(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self.address}{self.path}/{self.code}"


def _bracketed(rest: str) -> str:
    address, slash, path = rest.partition("/")
    bare_ipv6 = address.count(":") > 1 and "[" not in address
    return f"[{address}]{slash}{path}" if bare_ipv6 else rest
