import asyncio
from types import SimpleNamespace

from websockets.asyncio.server import serve
from websockets.frames import Frame, Opcode

from numerica_client.load.sockets import ClientSocket, Inbox


async def test_a_message_in_fragments_is_heard_whole():
    async def answer(socket):
        await socket.send(["[1,", "2,", "3]"])
        await socket.send(await socket.recv())
        await socket.wait_closed()

    heard = asyncio.Queue()
    receiver = SimpleNamespace(hear=lambda data, at: heard.put_nowait(data), hung_up=lambda: None)
    async with serve(answer, "127.0.0.1", 0) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        client = ClientSocket(url, Frame(Opcode.TEXT, b"[4]").serialize(mask=True), receiver, Inbox(heard.put_nowait))
        await client.open()
        messages = [await heard.get(), await heard.get()]
        client.close()
    assert messages == [b"[1,2,3]", b"[4]"]
