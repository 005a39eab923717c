"""Every HTTP route. To add one, write a handler here under `@routes.get` or `@routes.post`."""

import io
import re
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import unquote

from aiohttp.web import AppKey, Request, Response, RouteTableDef

from numerica_protocol.codes import IN_WORDS, PATTERN, is_code, read_code
from numerica_server.net.context import Context
from numerica_server.net.web_files import CONTENT_TYPES, FOR_EVER, File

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
    """At the root and at any room code. aiohttp tries routes with a longer fixed prefix first."""
    path, file = request.rel_url.raw_path[1:], request.app[SERVER].web_files.get("/")
    if file and (not path or is_code(path.upper())):
        return _file(request, file)
    if (code := _code_in(f"/{path}")) and path.upper() != code:
        # Relative, so that it keeps a proxy's sub-path. The page finds its code and its files by its own address.
        location = "../" * path.count("/") + code
        return text(HTTPStatus.PERMANENT_REDIRECT, "An invite ends with its code.", Location=location)
    return text(HTTPStatus.NOT_FOUND, NOT_FOUND)


def text(status: int, line: str, **headers: str) -> Response:
    return Response(status=status, text=f"{line}\n", headers=headers)


def _file(request: Request, file: File) -> Response:
    headers = {
        "Content-Type": CONTENT_TYPES[file.suffix],
        "Cache-Control": file.cache_control,
        "Content-Security-Policy": file.policy,
        "Vary": "Accept-Encoding",
    }
    if "gzip" in ",".join(request.headers.getall("Accept-Encoding", ())).replace(" ", "").split(","):
        return Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return Response(body=file.body, headers=headers)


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
