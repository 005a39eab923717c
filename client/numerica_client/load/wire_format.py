"""How the players' messages travel. The benchmark has a second format, for the server that it compares with."""

from typing import Any, Protocol

from pydantic_core import from_json, to_json
from websockets.frames import Opcode

from numerica_client.connection.invite import Invite

Message = dict[str, Any]


class WireFormat(Protocol):
    opcode: Opcode

    async def open_request(self, hello: Message) -> tuple[str, bytes]:
        """The socket's URL for a `create` or a `join`, and the first thing to send on it."""

    def write(self, message: Message) -> bytes: ...

    def read(self, data: bytes) -> list[Message]: ...


class Numerica:
    opcode = Opcode.TEXT

    def __init__(self, server: Invite) -> None:
        self._url = server.socket_url

    async def open_request(self, hello: Message) -> tuple[str, bytes]:
        return self._url, to_json(hello)

    def write(self, message: Message) -> bytes:
        return to_json(message)

    def read(self, data: bytes) -> list[Message]:
        messages: list[Message] = from_json(data)
        return messages
