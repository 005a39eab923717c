"""What the port answers over plain HTTP."""

from collections.abc import Callable
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from numerica_server.config import Config


class Site:
    def __init__(self, config: Config, trouble: Callable[[], str | None], public_url: Callable[[], str | None]) -> None:
        self._config = config
        self._trouble = trouble
        self._public_url = public_url

    def respond(self, request: Request) -> Response:
        response = self._page(request.path.partition("?")[0])
        if request.method == "HEAD":
            response.body = b""
        return response

    def _page(self, path: str) -> Response:
        if path != "/healthz":
            return plain(HTTPStatus.NOT_FOUND, "There is nothing here.")
        if self._trouble():
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "not ready: the store cannot be written")
        return plain(HTTPStatus.OK, "ok")


def plain(status: HTTPStatus, text: str) -> Response:
    body = f"{text}\n".encode()
    headers = Headers({"Content-Type": "text/plain; charset=utf-8", "Content-Length": str(len(body))})
    headers["Connection"] = "close"
    return Response(status.value, status.phrase, headers, body)
