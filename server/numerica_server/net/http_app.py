"""The aiohttp application: the limits, headers and error answers that all HTTP routes share."""

import logging
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler

from numerica_protocol.errors import Refusal
from numerica_server.net import api
from numerica_server.net.context import Context
from numerica_server.net.http_routes import SERVER, connection_of, routes, text
from numerica_server.net.openapi import openapi
from numerica_server.net.web_files import SECURITY_HEADERS

log = logging.getLogger(__name__)

MAX_BODY_BYTES, MAX_LINE_BYTES, MAX_HEADERS = 65_536, 8192, 128
TOO_LARGE = f"A request's body can have {MAX_BODY_BYTES:,} bytes."

# aiohttp logs a traceback for every malformed request, which would let anybody fill the log.
_silent = logging.getLogger(f"{__name__}.aiohttp")
_silent.disabled = True


def make_app(server: Context) -> web.Application:
    """It listens on no port of its own: each HttpConnection passes its bytes on."""
    app = web.Application(middlewares=[_around_handler], client_max_size=MAX_BODY_BYTES)
    app[SERVER] = server
    app.router.add_get("/ws", _upgrade)
    for route in api.ROUTES:
        app.router.add_route(route.method, route.path, partial(api.answer, route))
    for path in {route.path for route in api.ROUTES}:
        app.router.add_route("*", path, partial(_wrong_method, path))
    app.router.add_get("/api/openapi.json", _openapi)
    app.router.add_route("*", r"/api/{anything_else:[\s\S]*}", _no_such_route)
    app.add_routes(routes)
    app.on_response_prepare.extend([_add_headers, _leave_line])
    return app


async def start_app(app: web.Application) -> web.AppRunner:
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_silent,
        handler_cancellation=True,
        auto_decompress=False,
        max_line_size=MAX_LINE_BYTES,
        max_field_size=MAX_LINE_BYTES,
        max_headers=MAX_HEADERS,
    )
    await runner.setup()
    return runner


@web.middleware
async def _around_handler(request: web.Request, handler: Handler) -> web.StreamResponse:
    connection_of(request).restart_timeout()
    try:
        if (request.content_length or 0) > MAX_BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, request.content_length or 0)
        return await handler(request)
    except web.HTTPMethodNotAllowed as error:
        allowed = sorted(error.allowed_methods)
        answer = _refusal(
            request, error.status, f"Only {' and '.join(allowed)} {'are' if allowed[1:] else 'is'} answered."
        )
        answer.headers["Allow"] = ", ".join(allowed)
        return answer
    except web.HTTPRequestEntityTooLarge as error:
        answer = _refusal(request, error.status, TOO_LARGE)
        answer.force_close()
        return answer
    except web.HTTPException:
        raise
    except Exception:
        log.exception("an HTTP request failed")
        return text(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong on the server.")


def _refusal(request: web.Request, status: int, message: str) -> web.Response:
    is_api = request.path.startswith("/api/")
    return api.problem(Refusal("bad_message", message), status) if is_api else text(status, message)


async def _wrong_method(path: str, request: web.Request) -> web.Response:
    raise web.HTTPMethodNotAllowed(request.method, [route.method for route in api.ROUTES if route.path == path])


async def _openapi(_: web.Request) -> web.Response:
    return web.json_response(text=openapi())


async def _no_such_route(_: web.Request) -> web.Response:
    return api.problem(Refusal("not_found", "There is no such route. /api/openapi.json lists them."))


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in (SECURITY_HEADERS | {"Cache-Control": "no-store"}).items():
        response.headers.setdefault(name, value)
    response.headers.pop("Server", None)


async def _leave_line(request: web.Request, _: web.StreamResponse) -> None:
    with suppress(ConnectionResetError):
        connection_of(request).leave_line()


async def _upgrade(request: web.Request) -> web.StreamResponse:
    """A proxy may ask for the WebSocket on a connection that it has used for pages. websockets answers that too."""
    headers = b"".join(b"%b: %b\r\n" % header for header in request.raw_headers)
    line = b"%b /ws HTTP/%d.%d\r\n" % (request.method.encode(), *request.version)
    connection_of(request).upgrade(line + headers + b"\r\n")
    return web.Response()  # Never sent: aiohttp no longer has the connection.
