"""Sockets that are quiet, dead or not read."""

import gc
import random
import socket
import weakref

from websockets.frames import Frame, Opcode

from tests.support.stage import play_out
from tests.support.wires import types


async def is_connected(stage, onlooker, wire):
    seats = (await stage.resume(onlooker)).view["seats"]["seats"]
    return next(seat["connected"] for seat in seats if seat["seat"] == wire.seat)


async def test_a_player_who_thinks_for_ten_minutes_stays_connected(stage):
    ada, _ = await stage.playing()
    await stage.clock.advance(600, step=1)
    await ada.move(1, 1, "hand-c1")
    assert types(await ada.up_to("ack")) == ["ack"]


async def test_a_dead_link_is_noticed_and_the_room_goes_on_after_its_wait(stage, relay):
    ada, bo = await stage.playing(wait=30)
    await stage.resume(bo, relay.port)
    relay.route.go_silent()
    await ada.move(1, 1, "hand-c1")
    began = stage.clock.now
    await stage.clock.run(ada.next("call"))
    assert 30 < stage.clock.now - began <= 52
    assert not await is_connected(stage, ada, bo)


async def write_in_pieces(stage, wire, pieces):
    for piece in pieces:
        wire.socket.transport.write(piece)
        await stage.clock.settle()
    return await wire.catch_up()


async def test_frames_are_the_same_wherever_packets_begin_and_end(stage):
    ada, chance = await stage.host(), random.Random(1)
    frames = [Frame(Opcode.TEXT, b'{"type":"find","name":"Ada"}'.ljust(size)) for size in (0, 125, 126, 300)]
    frames += [Frame(Opcode.TEXT, b'{"type":"find",', fin=False), Frame(Opcode.PING, b"")]
    frames += [Frame(Opcode.CONT, b'"name":"Ada"}')]
    pieces = []
    for data in [frame.serialize(mask=True) for frame in frames] * 15:
        cut = chance.choice([0, 0, 1, 2, 5, len(data) // 2])
        if pieces and chance.random() < 0.3:
            pieces[-1] += data[:cut]
        else:
            pieces.append(data[:cut])
        pieces.append(data[cut:])
    assert types(await write_in_pieces(stage, ada, pieces)).count("found") == 5 * 15


async def test_a_packet_inside_a_frame_is_not_taken_for_a_frame(stage):
    ada = await stage.host()
    inner = b'\x81\x90\0\0\0\0{"type":"start"}'
    # The outer frame's mask turns the inner one's first two bytes into a letter, so that the whole is UTF-8.
    head = bytes([0x81, 0x80 + len(inner), 0x42, 0, 0, 0])
    assert "bad_message" in types(await write_in_pieces(stage, ada, [head, inner]))
    assert (await stage.resume(ada)).view["phase"] == "lobby"


async def deaf(stage, wire):
    """The same seat on a socket that is not read, with small buffers in the kernel."""
    wire = await stage.resume(wire)
    wire.socket.transport.pause_reading()
    here = wire.socket.transport.get_extra_info("sockname")
    transports = (each._transport for each in stage.server.listener.sockets)
    (servers,) = [transport for transport in transports if transport.get_extra_info("peername") == here]
    servers.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    wire.socket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    return wire, servers


async def test_a_reader_that_stops_is_dropped_at_the_bound_delays_nobody_and_can_resume(stage):
    await stage.start(max_send_buffer=20_000, message_burst=100_000)
    ada, bo = await stage.playing()
    await play_out(ada)
    bo, transport = await deaf(stage, bo)
    for _ in range(2000):
        if transport.is_closing():
            break
        assert transport.get_write_buffer_size() < 30_000
        await bo.send("export", format="record")
        await ada.do("find", name="Ada")
    assert transport.is_closing()
    assert not await is_connected(stage, ada, bo)
    assert (await stage.resume(bo)).view["tally"]["final"]


async def test_one_frame_that_is_larger_than_the_bound_gets_through(stage):
    await stage.start(max_send_buffer=1024, message_burst=1000)
    ada = await stage.host()
    for _ in range(12):
        await ada.do("add_bot", level="leaflet")
    await ada.do("start")
    await play_out(ada)
    await stage.clock.advance(2)
    ada, transport = await deaf(stage, ada)
    stage.store.stall()
    await ada.send("lock", locked=True)
    await stage.store.stalled()
    for _ in range(15):
        await ada.send("find", name="")
    await stage.clock.settle()
    stage.store.go_on()
    await stage.clock.settle()
    assert transport.get_write_buffer_size() > 10_000
    ada.socket.transport.resume_reading()
    assert types(await ada.catch_up()).count("found") == 15


async def test_a_shutdown_does_not_wait_for_a_dead_link(stage, relay):
    ada, _ = await stage.playing()
    await stage.resume(ada, relay.port)
    relay.route.go_silent()
    await stage.clock.run(stage.stop(), within=3)


async def test_nothing_is_kept_of_sockets_and_rooms_that_have_gone(stage):
    await stage.start(idle_seconds=0)
    wires = [*await stage.playing(clock=600), await stage.wire()]
    kept = [weakref.ref(room) for room in stage.server.rooms.running.values()]
    for wire in wires:
        await wire.drop()
    await stage.clock.advance(15)
    gc.collect()
    assert [room() for room in kept] == [None]
    assert not stage.server.listener.sockets
