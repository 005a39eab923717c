"""How two nodes prove themselves to each other.

Each node makes up a key and puts it on its card in the database. Whoever dials it, and it in turn, sign a challenge
from both sides with that key, so the key never crosses between them and an overheard proof is good for nothing.
"""

import hashlib
import hmac
import secrets
import ssl
from asyncio import StreamReader, StreamWriter
from pathlib import Path

from numerica_server.cluster.lease import Card

GREETING = b"numerica relay 1\n"
"""With the version of what trunk.py sends."""
SIZE = hashlib.sha256().digest_size


class Unproven(ConnectionError):
    pass


async def as_dialler(reader: StreamReader, writer: StreamWriter, card: Card) -> None:
    if card.certificate and _digest(writer.get_extra_info("ssl_object").getpeercert(True)) != card.certificate:
        raise Unproven("its certificate is not the one on its card")
    ours = secrets.token_bytes(SIZE)
    writer.write(GREETING + ours)
    challenge = ours + await _challenge(reader)
    writer.write(_signed(card, b"dial", challenge))
    await _check(reader, _signed(card, b"answer", challenge))


async def as_answerer(reader: StreamReader, writer: StreamWriter, card: Card) -> None:
    """It signs last, so an outsider gets nothing signed."""
    theirs, ours = await _challenge(reader), secrets.token_bytes(SIZE)
    writer.write(GREETING + ours)
    await _check(reader, _signed(card, b"dial", theirs + ours))
    writer.write(_signed(card, b"answer", theirs + ours))


def digest_of(chain: Path) -> bytes:
    """Of a chain's first certificate, which is the server's own."""
    text = chain.read_text("ascii", errors="replace")
    first = text[text.index(ssl.PEM_HEADER) : text.index(ssl.PEM_FOOTER) + len(ssl.PEM_FOOTER)]
    return _digest(ssl.PEM_cert_to_DER_cert(first))


def by_card() -> ssl.SSLContext:
    """A certificate names the public site and not the node, so it is checked against the card instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def _challenge(reader: StreamReader) -> bytes:
    if await reader.readexactly(len(GREETING)) != GREETING:
        raise Unproven("it does not speak this version of the relay")
    return await reader.readexactly(SIZE)


async def _check(reader: StreamReader, expected: bytes) -> None:
    if not hmac.compare_digest(await reader.readexactly(SIZE), expected):
        raise Unproven("it does not have the key")


def _signed(card: Card, role: bytes, challenge: bytes) -> bytes:
    return hmac.digest(card.key, role + challenge, "sha256")


def _digest(certificate: bytes) -> bytes:
    return hashlib.sha256(certificate).digest()
