"""A server's HTTP API, with every way that a request fails put into one sentence. docs/api.md has the routes."""

import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple, Self, TypeVar
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp.connector import Connection
from pydantic import BaseModel, ValidationError

from numerica_client.connection.dial import DIAL_SECONDS, LARGEST_FRAME, Refused, Unreachable, tls
from numerica_client.connection.invite import Invite
from numerica_protocol.wire.api import Problem

Body = TypeVar("Body", bound=BaseModel)
OnProgress = Callable[[int, int], None]
"""Hears how many bytes have come, and of how many, or 0 if a proxy has hidden that."""

ANSWER_SECONDS = 60.0


class NoApi(Unreachable):
    """Something answers, but not the API. A server of the first release has none."""


class Answer(NamedTuple):
    body: bytes
    peer: str
    """The other end of the connection, as `IP PORT`."""


class _Response(aiohttp.ClientResponse):
    peer = ""

    async def start(self, connection: Connection) -> Self:
        # A short answer has given its connection back by the time that we see it.
        if connection.transport and (peer := connection.transport.get_extra_info("peername")):
            self.peer = f"{peer[0].removeprefix('::ffff:')} {peer[1]}"
        await super().start(connection)
        return self


@dataclass(frozen=True)
class Api:
    server: Invite
    key: str | None = field(default=None, repr=False)
    seconds: float = ANSWER_SECONDS

    async def get(self, kind: type[Body], path: str, **query: str | int) -> Body:
        return self.parse(kind, await self.request("GET", path, query=query))

    async def post(self, kind: type[Body], path: str, body: BaseModel | None = None) -> Body:
        return self.parse(kind, await self.request("POST", path, body))

    async def download(self, path: str, body: BaseModel, on_progress: OnProgress) -> bytes:
        """It may take any time, as long as something comes every `seconds`."""
        return (await self.request("POST", path, body, on_progress=on_progress)).body

    def parse(self, kind: type[Body], answer: Answer) -> Body:
        try:
            return kind.model_validate_json(answer.body)
        except ValidationError:
            raise self._no_api() from None

    async def request(
        self,
        method: str,
        path: str,
        body: BaseModel | None = None,
        query: Mapping[str, str | int] | None = None,
        on_progress: OnProgress | None = None,
    ) -> Answer:
        """Raises Refused or Unreachable."""
        try:
            status, answer = await self._exchange(method, path, body, query, on_progress)
        except TimeoutError:
            raise Unreachable(f"{self.server.address} does not answer.") from None
        except ssl.SSLError:
            raise Unreachable(f"{self.server.address} has no HTTPS certificate that is trusted here.") from None
        except aiohttp.ClientConnectorError:
            raise Unreachable(f"No server can be reached at {self.server.address}.") from None
        except (aiohttp.ClientError, OSError, ValueError):
            raise self._no_api() from None
        if status // 100 == 2:
            return answer
        problem = self.parse(Problem, answer)
        raise Refused(problem.code, problem.message)

    async def _exchange(
        self,
        method: str,
        path: str,
        body: BaseModel | None,
        query: Mapping[str, str | int] | None,
        on_progress: OnProgress | None,
    ) -> tuple[int, Answer]:
        timeout = aiohttp.ClientTimeout(total=self.seconds, connect=DIAL_SECONDS, sock_read=ANSWER_SECONDS / 4)
        if on_progress:
            timeout = aiohttp.ClientTimeout(connect=DIAL_SECONDS, sock_read=self.seconds)
        async with (
            aiohttp.ClientSession(timeout=timeout, response_class=_Response) as session,
            session.request(
                method,
                f"{self.server.server_url}/api/{path}",
                params=query,
                json=body.model_dump(mode="json", exclude_none=True) if body else None,
                headers=self.server.headers | ({"Authorization": f"Bearer {self.key}"} if self.key else {}),
                allow_redirects=False,  # The key is for this server alone.
                proxy=self._proxy(),
                ssl=tls() if self.server.secure else True,
            ) as response,
        ):
            assert isinstance(response, _Response)
            if on_progress and response.ok and "Content-Disposition" not in response.headers:
                raise self._no_api()  # Such as a proxy's page for signing in, which must not be saved as the file.
            data = bytearray()
            async for chunk in response.content.iter_any():
                data += chunk
                if len(data) > LARGEST_FRAME:
                    raise self._no_api()
                if on_progress and response.status == HTTPStatus.OK:
                    on_progress(len(data), response.content_length or 0)
            return response.status, Answer(bytes(data), response.peer)

    def _proxy(self) -> str | None:
        if self.server.is_nearby or proxy_bypass(self.server.address):
            return None
        return getproxies().get("https" if self.server.secure else "http")

    def _no_api(self) -> NoApi:
        return NoApi(f"What answers at {self.server.address} keeps no history. It may be an older Numerica.")
