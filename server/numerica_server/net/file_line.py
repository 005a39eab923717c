"""The line in which a hall's requests for files wait, before aiohttp sees them.

A request that aiohttp has taken up is some hundred objects. With thousands, each garbage collection is a stall.
"""

from collections import OrderedDict
from collections.abc import Callable

ASKS_FOR_FILE = b"POST /api/files "
AT_ONCE = 8


class FileLine:
    def __init__(self) -> None:
        self._waiting: OrderedDict[object, Callable[[], None]] = OrderedDict()
        self._served: set[object] = set()

    def enter(self, connection: object, serve: Callable[[], None]) -> None:
        self._waiting[connection] = serve
        self._serve_next()

    def leave(self, connection: object) -> None:
        self._waiting.pop(connection, None)
        self._served.discard(connection)
        self._serve_next()

    def tick(self) -> None:
        """One that is slow to ask, or whose file is slow to build, holds up the rest for a tick at most."""
        self._served.clear()
        self._serve_next()

    def _serve_next(self) -> None:
        while self._waiting and len(self._served) < AT_ONCE:
            connection, serve = self._waiting.popitem(last=False)
            self._served.add(connection)
            serve()
