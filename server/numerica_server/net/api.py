"""How a route of the HTTP API is declared. Its checks, its refusals and its OpenAPI entry all follow from that."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar, get_type_hints

from aiohttp import web
from pydantic import BaseModel, TypeAdapter, ValidationError

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import api
from numerica_protocol.wire.commands import Secret, explain
from numerica_server.archive.players import Device
from numerica_server.archive.worker_thread import in_worker_thread
from numerica_server.limits import Limits
from numerica_server.live.guest import unavailable
from numerica_server.net.context import Context
from numerica_server.net.http_routes import SERVER, address_of, connection_of, site_of
from numerica_server.store.base import Store, StoreError

STATUS = {"no_key": 401, "not_allowed": 403, "not_found": 404, "limit": 429, "unavailable": 503, "in_line": 503}
NO_KEY = "This needs a player's key, as `Authorization: Bearer KEY`: 22 to 128 letters, digits, - or _."
PIECE = 2**16
_KEY = TypeAdapter[str](Secret)


class File(NamedTuple):
    name: str
    content_type: str
    body: bytes
    owner: object = None
    """It is kept alive until the file has been sent."""


T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    server: Context
    request: web.Request
    address: str
    device: Device | None

    @property
    def me(self) -> Device:
        assert self.device, "only a route that needs a key may ask"
        return self.device

    @property
    def player(self) -> str | None:
        return self.device.player if self.device else None

    @property
    def store(self) -> Store:
        return self.server.archive.store

    @property
    def limits(self) -> Limits:
        return self.server.config.limits

    @property
    def site(self) -> str:
        return site_of(self.request)

    async def wait_for(self, work: Awaitable[T]) -> T:
        """For an answer that may wait in line for longer than a silent connection is kept open."""
        if self.request.transport is None or self.request.transport.is_closing():
            return await work
        connection = connection_of(self.request)
        connection.is_kept_waiting = True
        try:
            return await work
        finally:
            connection.is_kept_waiting = False


class Route(NamedTuple):
    method: str
    path: str
    key: Literal["needed", "optional", "unused"]
    cost: int
    status: int
    handler: Callable[..., Awaitable[Any]]
    types: dict[str, Any]
    """Of the handler's `asked` (the path and the query), its `body` and what it returns."""


Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
ROUTES: list[Route] = []


def route(
    method: str,
    path: str,
    key: Literal["needed", "optional", "unused"] = "needed",
    cost: int = 1,
    status: int = 200,
    holds: type[BaseModel] | None = None,
) -> Callable[[Handler], Handler]:
    """`cost` is how many requests it counts as, against an address's limit. A File of JSON `holds` a model."""

    def declare(handler: Handler) -> Handler:
        types = get_type_hints(handler) | ({"return": holds} if holds else {})
        ROUTES.append(Route(method, path, key, cost, status, handler, types))
        return handler

    return declare


async def answer(called: Route, request: web.Request) -> web.StreamResponse:
    try:
        result = await _carry_out(called, request)
    except StoreError as error:
        return problem(unavailable(error))
    except Refusal as refusal:
        return problem(refusal)
    if isinstance(result, File):
        return await _send_file(request, result)
    if result is None:
        return web.Response(status=204)
    return web.json_response(text=await in_worker_thread(result.model_dump_json), status=called.status)


def problem(refusal: Refusal, status: int | None = None) -> web.Response:
    text = api.Problem(code=refusal.code, message=refusal.message).model_dump_json()
    headers = {"WWW-Authenticate": "Bearer"} if refusal.code == "no_key" else {}
    return web.json_response(text=text, status=status or STATUS.get(refusal.code, 400), headers=headers)


async def _send_file(request: web.Request, file: File) -> web.StreamResponse:
    """In pieces, each of which keeps the connection open. So a slow reader is served, and one that stops is dropped."""
    response = web.StreamResponse(headers={"Content-Disposition": f'attachment; filename="{file.name}"'})
    response.content_type, response.charset, response.content_length = file.content_type, "utf-8", len(file.body)
    with suppress(ConnectionError):
        connection = connection_of(request)
        connection.hold_back_unsent(2 * PIECE)
        await response.prepare(request)
        for start in range(0, len(file.body), PIECE):
            await response.write(file.body[start : start + PIECE])
            connection.restart_timeout()
            await asyncio.sleep(0)
    return response


async def _carry_out(called: Route, request: web.Request) -> Any:
    server, address = request.app[SERVER], address_of(request)
    server.admission.addresses.count_request(address, called.cost)
    key = None if called.key == "unused" else _key_in(request, needed=called.key == "needed")
    arguments: dict[str, BaseModel] = {}
    try:
        if model := called.types.get("asked"):
            arguments["asked"] = model.model_validate({**request.query, **request.match_info})
        if model := called.types.get("body"):
            arguments["body"] = model.model_validate_json(await request.read(), strict=True)
    except ValidationError as error:
        raise Refusal("bad_message", explain(error)) from None
    device = await server.admission.device_of(key, address) if key else None
    work = called.handler(Call(server, request, address, device), **arguments)
    # A change may take several commits, and a client that hangs up must not cut it short.
    return await (work if called.method == "GET" else asyncio.shield(work))


def _key_in(request: web.Request, *, needed: bool) -> str | None:
    header = request.headers.get("Authorization", "")
    if (bearer := re.fullmatch(r"(?i)bearer +(.*)", header)) is None and not needed:
        return None  # A proxy in front may use this header for its own password.
    try:
        return _KEY.validate_python(bearer[1] if bearer else "")
    except ValidationError:
        raise Refusal("no_key", NO_KEY) from None
