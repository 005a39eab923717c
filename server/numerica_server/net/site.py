"""What the port answers over plain HTTP: the browser client, an invite's QR code and /healthz."""

import gzip
import hashlib
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qs, unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from numerica_protocol.codes import IN_WORDS, PATTERN, is_code, read_code
from numerica_server.config import Config

KINDS = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}
ALWAYS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Connection": "close",
}
FOR_EVER = "public, max-age=31536000, immutable"
INVITE = re.compile(rf"https?://[!-~]{{1,200}}/{PATTERN}")
SENTENCE_GOES_ON = re.compile(r"[^!-~]")
"""At a space, or in Chinese and Japanese without one."""
NOTHING_HERE = f"There is nothing here. An invite ends in a room code: {IN_WORDS}."


@dataclass(frozen=True)
class File:
    suffix: str
    body: bytes
    caching: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class Site:
    def __init__(self, config: Config, trouble: Callable[[], str | None], public_url: Callable[[], str | None]) -> None:
        self._trouble = trouble
        self._public_url = public_url
        self._files = _packaged(config.web_files, config.open_to_all) if config.web_files else {}

    def respond(self, request: Request) -> Response:
        response = self._page(request)
        if request.method == "HEAD":
            response.body = b""
        return response

    def _page(self, request: Request) -> Response:
        path, _, query = request.path.partition("?")
        if request.method not in ("GET", "HEAD"):
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.", {"Allow": "GET, HEAD"})
        if path == "/healthz":
            return self._health()
        if path == "/qr.svg" and self._files:
            return self._qr(parse_qs(query).get("invite", [""])[0], request)
        if file := self._files.get("/" if is_code(path[1:].upper()) else path):
            return _served(file, request)
        if (code := _code_in(path)) and path[1:].upper() != code:
            # Relative, so that it keeps a proxy's sub-path. The page finds its code and its files by its own address.
            location = "../" * path[1:].count("/") + code
            return plain(HTTPStatus.PERMANENT_REDIRECT, "An invite ends with its code.", {"Location": location})
        return plain(HTTPStatus.NOT_FOUND, NOTHING_HERE)

    def _qr(self, invite: str, request: Request) -> Response:
        """The page names the invite, since behind a proxy only it may know the address."""
        if not INVITE.fullmatch(invite) or not invite.startswith((self._public_url() or "").rstrip("/")):
            return plain(HTTPStatus.BAD_REQUEST, "That is not an invite to this server.")
        return _served(_qr_code(invite), request)

    def _health(self) -> Response:
        if self._trouble():
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "not ready: the store cannot be written")
        return plain(HTTPStatus.OK, "ok")


def plain(status: HTTPStatus, text: str, headers: dict[str, str] | None = None) -> Response:
    return _response(status, f"{text}\n".encode(), ".txt", {"Cache-Control": "no-store", **(headers or {})})


def _code_in(path: str) -> str | None:
    """The code of an invite that was copied with the punctuation, or the rest of the sentence, that followed it."""
    text = unquote(path)
    first_word = SENTENCE_GOES_ON.split(text)[0]
    return next(filter(is_code, map(read_code, (first_word, text))), None)


def _packaged(folder: Path, open_to_all: bool) -> dict[str, File]:
    """Every path that is served. All is read here, so no request ever names a file on disk.

    The files stand under a digest of them all. A browser keeps them for ever, asks afresh only for the page, and
    so can never mix two versions.
    """
    paths = sorted(path for path in folder.rglob("*") if path.suffix in KINDS)
    bodies = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    static = f"static/{hashlib.sha256(repr(bodies).encode()).hexdigest()[:12]}"
    page = bodies.pop("index.html").decode().format(static=static, rooms="open" if open_to_all else "closed")
    files = {f"/{static}/{name}": File(Path(name).suffix, body, FOR_EVER) for name, body in bodies.items()}
    return files | {"/": File(".html", page.encode(), "no-cache")}


@lru_cache(maxsize=256)
def _qr_code(invite: str) -> File:
    import segno  # Most servers are never asked, and it is slow to import.

    drawing = io.BytesIO()
    segno.make_qr(invite).save(drawing, kind="svg", scale=8, border=3, light="#fff", xmldecl=False)
    return File(".svg", drawing.getvalue(), FOR_EVER)


def _served(file: File, request: Request) -> Response:
    headers = {"Cache-Control": file.caching, "Vary": "Accept-Encoding"}
    accepted = ",".join(request.headers.get_all("Accept-Encoding")).replace(" ", "").split(",")
    if "gzip" in accepted:
        return _response(HTTPStatus.OK, file.gzipped, file.suffix, headers | {"Content-Encoding": "gzip"})
    return _response(HTTPStatus.OK, file.body, file.suffix, headers)


def _response(status: HTTPStatus, body: bytes, suffix: str, headers: dict[str, str]) -> Response:
    described = {"Content-Type": KINDS[suffix], "Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(described | headers | ALWAYS), body)
