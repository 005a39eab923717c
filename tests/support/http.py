"""One HTTP request to loopback, sent exactly as it is given. Redirects are not followed."""

import asyncio
from contextlib import closing
from email.message import Message
from http.client import HTTPConnection, HTTPSConnection
from typing import NamedTuple

PATIENCE = 120


class Answer(NamedTuple):
    status: int
    headers: Message
    body: bytes


def connect(port, tls=None):
    if tls:
        return HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=tls)
    return HTTPConnection("127.0.0.1", port, timeout=PATIENCE)


async def ask(connection, path, method="GET", headers=None, body=None):
    """On a connection that stays open."""

    def exchange():
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())

    return await asyncio.to_thread(exchange)


async def fetch(port, path, tls=None, **request):
    with closing(connect(port, tls)) as connection:
        return await ask(connection, path, **request)
