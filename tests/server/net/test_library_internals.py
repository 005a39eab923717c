"""If one of these fails after an update of websockets or aiohttp, net/library_internals.py needs a change."""

import asyncio
import gc
import weakref
from unittest.mock import Mock

from aiohttp import web
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from numerica_server.net.library_internals import apply_mask, detach_from_aiohttp, free_parser, has_ended, has_output


def test_unmasking():
    frame = Frame(Opcode.TEXT, b"hello").serialize(mask=True)
    assert apply_mask(frame[6:], frame[2:6]) == b"hello"


def test_output_and_the_end_of_a_connection_can_be_seen():
    wire = ServerProtocol(state=State.OPEN)
    assert (has_output(wire), has_ended(wire)) == (False, False)
    wire.receive_data(Frame(Opcode.PING, b"").serialize(mask=True))
    assert (has_output(wire), has_ended(wire)) == (True, False)
    wire.fail(1002)
    wire.data_to_send()
    assert (has_output(wire), has_ended(wire)) == (False, True)


def test_a_freed_parser_does_not_wait_for_the_garbage_collector():
    gc.disable()
    try:
        wire = ServerProtocol(state=State.OPEN)
        alive = weakref.ref(wire)
        free_parser(wire)
        del wire
        assert alive() is None
    finally:
        gc.enable()


async def test_aiohttp_leaves_a_detached_connection_alone():
    async def detach(request):
        detach_from_aiohttp(request.protocol)
        return web.Response()

    server, transport = web.Server(detach, handler_cancellation=True), Mock(is_closing=bool)
    before, handler = asyncio.all_tasks(), server()
    handler.connection_made(transport)
    handler.data_received(b"GET /ws HTTP/1.1\r\nHost: here\r\n\r\n")
    while tasks := asyncio.all_tasks() - before:
        await asyncio.wait(tasks)
    assert (server.requests_count, server.connections) == (1, [])
    assert not {"write", "writelines", "close", "abort"} & {name for name, *_ in transport.method_calls}
