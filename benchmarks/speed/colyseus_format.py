"""Colyseus's wire: a seat reserved over HTTP, then binary frames of a code and MessagePack."""

import asyncio
import json

import msgpack  # type: ignore[import-untyped]
from websockets.frames import Opcode

from numerica_client.connection.invite import Invite
from numerica_client.load.wire_format import Message

JOIN_ROOM, ERROR, LEAVE_ROOM, ROOM_DATA = b"\x0a", b"\x0b", b"\x0c", b"\x0d"
SHORT_STRING = 0b11111


class Colyseus:
    opcode = Opcode.BINARY

    def __init__(self, server: Invite) -> None:
        self._server = server

    async def open_request(self, hello: Message) -> tuple[str, bytes]:
        path = "create/numerica" if hello["type"] == "create" else f"joinById/{hello['room']}"
        seat = await self._post(f"/matchmake/{path}", json.dumps(hello))
        return (
            f"ws://{self._server.address}/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}",
            JOIN_ROOM,
        )

    def write(self, message: Message) -> bytes:
        fields = dict(message)
        kind = fields.pop("type")
        return LEAVE_ROOM if kind == "leave" else b"".join((ROOM_DATA, msgpack.packb(kind), msgpack.packb(fields)))

    def read(self, data: bytes) -> list[Message]:
        """Patches of the state are received and not decoded."""
        if data.startswith(ROOM_DATA):
            end = 2 + (data[1] & SHORT_STRING)
            message = msgpack.unpackb(data[end:])
            message["type"] = data[2:end].decode()
            return [message]
        return [{"type": "error", "message": data}] if data.startswith(ERROR) else []

    async def _post(self, path: str, body: str) -> Message:
        reader, writer = await asyncio.open_connection(self._server.host, self._server.port)
        head = f"Host: {self._server.address}\r\nContent-Type: application/json\r\nConnection: close\r\n"
        writer.write(f"POST {path} HTTP/1.1\r\n{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        response = await reader.read()
        writer.close()
        answer: Message = json.loads(response.partition(b"\r\n\r\n")[2])
        return answer
