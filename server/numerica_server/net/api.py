"""How a route of the HTTP API is declared. Its checks, its refusals and its OpenAPI entry all follow from that."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_type_hints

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
from numerica_server.net.http_connection import HttpConnection
from numerica_server.net.http_routes import SERVER, address_of, site_of
from numerica_server.store.base import Store, StoreError

STATUS = {"no_key": 401, "not_allowed": 403, "not_found": 404, "limit": 429, "unavailable": 503}
NO_KEY = "This needs a player's key, as `Authorization: Bearer KEY`: 22 to 128 letters, digits, - or _."
_KEY = TypeAdapter[str](Secret)


class File(NamedTuple):
    name: str
    content_type: str
    body: bytes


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
        task = asyncio.ensure_future(work)
        try:
            while not (await asyncio.wait([task], timeout=0.5))[0]:
                if transport := self.request.transport:
                    cast(HttpConnection, transport.get_protocol()).restart_timeout()
            return task.result()
        finally:
            task.cancel()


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
    method: str, path: str, key: Literal["needed", "optional", "unused"] = "needed", cost: int = 1, status: int = 200
) -> Callable[[Handler], Handler]:
    """`cost` is how many requests it counts as, against an address's limit."""

    def declare(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, key, cost, status, handler, get_type_hints(handler)))
        return handler

    return declare


async def answer(called: Route, request: web.Request) -> web.Response:
    try:
        result = await _carry_out(called, request)
    except StoreError as error:
        return problem(unavailable(error))
    except Refusal as refusal:
        return problem(refusal)
    if isinstance(result, File):
        headers = {"Content-Disposition": f'attachment; filename="{result.name}"'}
        return web.Response(body=result.body, content_type=result.content_type, charset="utf-8", headers=headers)
    if result is None:
        return web.Response(status=204)
    return web.json_response(text=await in_worker_thread(result.model_dump_json), status=called.status)


def problem(refusal: Refusal, status: int | None = None) -> web.Response:
    text = api.Problem(code=refusal.code, message=refusal.message).model_dump_json()
    headers = {"WWW-Authenticate": "Bearer"} if refusal.code == "no_key" else {}
    return web.json_response(text=text, status=status or STATUS.get(refusal.code, 400), headers=headers)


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
