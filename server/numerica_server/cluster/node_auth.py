"""How two nodes authenticate each other.

Each node makes up a key and stores it in the database. Both ends of a connection to that node sign a challenge with
the key, so the key is never sent, and a signature that is overheard cannot be used again.
"""

import hashlib
import hmac
import secrets
import ssl
from asyncio import StreamReader, StreamWriter
from pathlib import Path

from numerica_server.cluster.lease import NodeInfo

GREETING = b"numerica relay 1\n"
"""With the version of what node_link.py sends."""
SIZE = hashlib.sha256().digest_size


class AuthenticationFailed(ConnectionError):
    pass


async def as_client(reader: StreamReader, writer: StreamWriter, info: NodeInfo) -> None:
    if info.certificate and _digest(writer.get_extra_info("ssl_object").getpeercert(True)) != info.certificate:
        raise AuthenticationFailed("its certificate is not the one in the database")
    ours = secrets.token_bytes(SIZE)
    writer.write(GREETING + ours)
    challenge = ours + await _challenge(reader)
    writer.write(_signed(info, b"dial", challenge))
    await _check(reader, _signed(info, b"answer", challenge))


async def as_server(reader: StreamReader, writer: StreamWriter, info: NodeInfo) -> None:
    """It signs last, so an outsider gets nothing signed."""
    theirs, ours = await _challenge(reader), secrets.token_bytes(SIZE)
    writer.write(GREETING + ours)
    await _check(reader, _signed(info, b"dial", theirs + ours))
    writer.write(_signed(info, b"answer", theirs + ours))


def digest_of(chain: Path) -> bytes:
    """Of a chain's first certificate, which is the server's own."""
    text = chain.read_text("ascii", errors="replace")
    first = text[text.index(ssl.PEM_HEADER) : text.index(ssl.PEM_FOOTER) + len(ssl.PEM_FOOTER)]
    return _digest(ssl.PEM_cert_to_DER_cert(first))


def client_tls() -> ssl.SSLContext:
    """A certificate names the public site and not the node, so it is checked against its stored digest instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def _challenge(reader: StreamReader) -> bytes:
    if await reader.readexactly(len(GREETING)) != GREETING:
        raise AuthenticationFailed("it does not speak this version of the relay")
    return await reader.readexactly(SIZE)


async def _check(reader: StreamReader, expected: bytes) -> None:
    if not hmac.compare_digest(await reader.readexactly(SIZE), expected):
        raise AuthenticationFailed("it does not have the key")


def _signed(info: NodeInfo, role: bytes, challenge: bytes) -> bytes:
    return hmac.digest(info.key, role + challenge, "sha256")


def _digest(certificate: bytes) -> bytes:
    return hashlib.sha256(certificate).digest()
