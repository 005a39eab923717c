"""Every HTTP route. To add one, write a handler here under `@routes.get` or `@routes.post`."""

import io
import re
from dataclasses import replace
from functools import lru_cache
from http import HTTPStatus
from typing import cast
from urllib.parse import unquote

from aiohttp.web import AppKey, Request, Response, RouteTableDef
from websockets.datastructures import Headers

from numerica_protocol.codes import IN_WORDS, PATTERN, is_code, read_code
from numerica_server.net.context import Context
from numerica_server.net.http_connection import HttpConnection
from numerica_server.net.origin_and_address import client_address
from numerica_server.net.previews import PAGES, preview_of_code, with_preview
from numerica_server.net.web_files import CONTENT_TYPES, FOR_EVER, NOT_FOUND_PAGE, File

SERVER = AppKey[Context]("server")
INVITE = re.compile(rf"https?://[!-~]{{1,200}}/{PATTERN}")
END_OF_WORD = re.compile(r"[^!-~]")
"""A space, or the next character of Chinese or Japanese, which have no spaces."""
NOT_FOUND = f"There is nothing here. An invite ends in a room code: {IN_WORDS}."
MAX_REDIRECTS = 18
"""Browsers give up after 20."""

routes = RouteTableDef()


@routes.get("/healthz")
async def health(request: Request) -> Response:
    if request.app[SERVER].trouble:
        return text(HTTPStatus.SERVICE_UNAVAILABLE, "not ready: the store cannot be written")
    return text(HTTPStatus.OK, "ok")


@routes.get("/qr.svg")
async def qr_code(request: Request) -> Response:
    """The page names the invite, since behind a proxy only it may know the address."""
    server, invite = request.app[SERVER], request.query.get("invite", "")
    if not server.web_files:
        return text(HTTPStatus.NOT_FOUND, NOT_FOUND)
    if not INVITE.fullmatch(invite) or not invite.startswith((server.public_url or "").rstrip("/")):
        return text(HTTPStatus.BAD_REQUEST, "That is not an invite to this server.")
    return _file(request, _draw_qr_code(invite))


@routes.get("/static/{digest:[0-9a-f]{12}}/{name:.+}")
async def static_file(request: Request) -> Response:
    files = request.app[SERVER].web_files
    if file := files.get(request.rel_url.raw_path):
        return _file(request, file)
    is_this_version = any(path.startswith(f"/static/{request.match_info['digest']}/") for path in files)
    tries = request.query.get("try", "0")
    if is_this_version or not files or tries not in map(str, range(MAX_REDIRECTS)):
        return text(HTTPStatus.NOT_FOUND, NOT_FOUND)
    # During an upgrade the page may have come from a node of another version. Our own file would not fit that page,
    # so the browser is sent back to the load balancer, on a new connection, to reach another node.
    again = text(HTTPStatus.TEMPORARY_REDIRECT, "That is another version's file.", Location=f"?try={int(tries) + 1}")
    again.force_close()
    return again


@routes.get(r"/{anything_else:[\s\S]*}")
async def page(request: Request) -> Response:
    """At the root, at `daily` and at any code. aiohttp tries routes with a longer fixed prefix first."""
    server, path = request.app[SERVER], request.rel_url.raw_path[1:]
    if (file := server.web_files.get("/")) and (path in PAGES or is_code(path.upper())):
        preview = PAGES.get(path) or await preview_of_code(server, path.upper(), address_of(request))
        return _file(request, with_preview(file, preview, site_of(request)))
    if (code := _code_in(f"/{path}")) and path.upper() != code:
        # Relative, so that it keeps a proxy's sub-path. The page finds its code and its files by its own address.
        location = "../" * path.count("/") + code
        return text(HTTPStatus.PERMANENT_REDIRECT, "An invite ends with its code.", Location=location)
    return _not_found(request, path)


def address_of(request: Request) -> str:
    """The client's, by which it is limited."""
    forwarded = Headers([("X-Forwarded-For", hop) for hop in request.headers.getall("X-Forwarded-For", ())])
    proxies = request.app[SERVER].proxies_at(request.get_extra_info("sockname"))
    return client_address(request.remote or "", forwarded, proxies)


def connection_of(request: Request) -> HttpConnection:
    if request.transport is None or request.transport.is_closing():
        raise ConnectionResetError  # aiohttp then drops the request.
    return cast(HttpConnection, request.transport.get_protocol())


def site_of(request: Request) -> str:
    """What an invite begins with."""
    return (request.app[SERVER].public_url or f"{request.scheme}://{request.host}").rstrip("/")


def text(status: int, line: str, **headers: str) -> Response:
    return Response(status=status, text=f"{line}\n", headers=headers)


def _not_found(request: Request, path: str) -> Response:
    """A browser gets a page with a way on, and a program one line."""
    file = request.app[SERVER].web_files.get(NOT_FOUND_PAGE)
    if file is None or "text/html" not in request.headers.get("Accept", ""):
        return text(HTTPStatus.NOT_FOUND, NOT_FOUND)
    body = file.body.replace(b"{root}", b"../" * path.count("/") or b"./").replace(b"{code}", IN_WORDS.encode())
    return _file(request, replace(file, body=body), HTTPStatus.NOT_FOUND)


def _file(request: Request, file: File, status: int = HTTPStatus.OK) -> Response:
    headers = {
        "Content-Type": CONTENT_TYPES[file.suffix],
        "Cache-Control": file.cache_control,
        "Content-Security-Policy": file.policy,
        "Vary": "Accept-Encoding",
    }
    if "gzip" in ",".join(request.headers.getall("Accept-Encoding", ())).replace(" ", "").split(","):
        return Response(status=status, body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return Response(status=status, body=file.body, headers=headers)


def _code_in(path: str) -> str | None:
    """The code of an invite that was copied with the punctuation, or the rest of the sentence, that followed it."""
    decoded = unquote(path)
    first_word = END_OF_WORD.split(decoded)[0]
    return next(filter(is_code, map(read_code, (first_word, decoded))), None)


@lru_cache(maxsize=256)
def _draw_qr_code(invite: str) -> File:
    import segno  # Most servers are never asked, and it is slow to import.

    drawing = io.BytesIO()
    segno.make_qr(invite).save(drawing, kind="svg", scale=8, border=3, light="#fff", xmldecl=False)
    return File(".svg", drawing.getvalue(), FOR_EVER)
