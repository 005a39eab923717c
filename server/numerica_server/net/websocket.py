"""One WebSocket: its handshake, frames both ways, and a limit on what is buffered for a slow reader."""

import asyncio
import logging
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from numerica_protocol.errors import Refusal
from numerica_protocol.wire.messages import write_message
from numerica_server.limits import Limits, over_limit
from numerica_server.live.admission import Admission
from numerica_server.live.guest import Guest, refusal_of
from numerica_server.metric_counts import COUNTS
from numerica_server.net.library_internals import apply_mask, free_parser, has_ended, has_output
from numerica_server.net.long_message import LongMessage, goes_in_pieces
from numerica_server.net.web_files import SECURITY_HEADERS

PING_AFTER, DROP_AFTER, LINGER = 8, 20, 3
"""In ticks of a second: of silence before a ping, of silence before giving up, and for a goodbye to get through."""

WHOLE_TEXT, MASKED, LONGEST_SHORT = 0x81, 0x80, 125
"""Of a frame's first two bytes, in RFC 6455."""
PING = Frame(Opcode.PING, b"").serialize(mask=False)
EMPTY_PONG = Frame(Opcode.PONG, b"").serialize(mask=True)[:2]

# The library's debug lines quote frames, and with them tokens.
_quiet = logging.getLogger("numerica_server.net.frames")
_quiet.setLevel(logging.WARNING)


class Owner(Protocol):
    limits: Limits
    admission: Admission

    def opened(self, socket: "WebSocket") -> None: ...

    def seated(self, socket: "WebSocket") -> None: ...

    def closed(self, socket: "WebSocket") -> None: ...

    def in_turn(self, work: Callable[[], None]) -> None: ...

    def allows(self, socket: "WebSocket", request: Request) -> bool: ...


class WebSocket(asyncio.Protocol):
    __slots__ = (
        "_fragments",
        "_is_full",
        "_is_open",
        "_largest",
        "_long",
        "_owner",
        "_silence",
        "_transport",
        "_unparsed",
        "_wire",
        "address",
        "guest",
    )

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._wire: ServerProtocol | None = ServerProtocol(max_size=owner.limits.max_frame, logger=_quiet)
        """None between messages, when it holds no state. Keeping it would add a third to a player's memory."""
        self._fragments: bytearray | None = None
        self._long: LongMessage | None = None
        self._silence = self._largest = 0
        self._is_full = self._is_open = False
        self._unparsed = 0
        """At least as many bytes as the library holds of a request or a frame that is not whole yet."""
        self.guest: Guest | None = None
        self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(self._owner.limits.max_send_buffer)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._owner.opened(self)

    @property
    def sockname(self) -> tuple[str, int] | None:
        return cast("tuple[str, int] | None", self._transport.get_extra_info("sockname"))

    def connection_lost(self, exc: Exception | None) -> None:
        self._owner.closed(self)
        self._hang_up()
        self._is_open, self._long = False, None
        self._drop_wire()

    def eof_received(self) -> bool:
        """A whole hall may hang up at once, so the sockets are closed in turns."""
        self._owner.in_turn(self._transport.close)
        return self._transport.can_write_eof()  # TLS cannot stay half open.

    def data_received(self, data: bytes) -> None:
        # Nearly every packet is just one short text frame. Unmasking it here saves the parser's many steps.
        length = len(data) - 6
        is_one_short_text = 0 < length <= LONGEST_SHORT and data[0] == WHOLE_TEXT and data[1] == MASKED + length
        if is_one_short_text and self._wire is None and self.guest:
            self._silence = 0
            text = apply_mask(data[6:], data[2:6])
            if text.isascii():
                self._owner.admission.receive(self.guest, text)
            else:
                self._receive(self.guest, text)
        elif not length and data.startswith(EMPTY_PONG) and self._wire is None:
            self._silence = 0
        else:
            self._parse(data)

    def pause_writing(self) -> None:
        self._is_full = True

    def resume_writing(self) -> None:
        self._is_full, self._largest = False, 0

    def send(self, text: bytes) -> None:
        if not self._is_open:
            return
        if self._long:
            self._long.put_behind(text)
            if self._long.backlog > self._owner.limits.max_send_buffer:
                self._drop_slow_reader()
        elif goes_in_pieces(text):
            self._long = LongMessage(text)
            self._go_on_with(self._long)
        else:
            self._write(_framed(text))

    def seated(self) -> None:
        self._owner.seated(self)

    def close(self) -> None:
        if self._long:
            self._long.closes = True  # The goodbye is behind it.
        elif self._is_open:
            wire = self._take_wire()
            wire.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush(wire)
            self._silence = DROP_AFTER - LINGER
        elif self._wire and self._wire.state is State.CONNECTING:
            self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def tick(self) -> None:
        self._silence += 1
        if self._silence >= DROP_AFTER or (self._long and self._long.tick() >= DROP_AFTER):
            self.abort()
        elif self._silence == PING_AFTER and self._is_open:
            self._write(PING)

    def _go_on_with(self, long: LongMessage) -> None:
        for frames in long.frames_due():
            self._write(frames)
        if long.is_sent:
            self._long = None
            for text in long.behind:
                self.send(text)
            if long.closes:
                self.close()

    def _drop_slow_reader(self) -> None:
        COUNTS.slow_readers += 1
        self._is_open, self._long = False, None
        self.abort()

    def _hang_up(self) -> None:
        if guest := self.guest:
            self.guest = None
            self._owner.admission.hang_up(guest)

    def _take_wire(self) -> ServerProtocol:
        if self._wire is None:
            self._wire = ServerProtocol(state=State.OPEN, max_size=self._owner.limits.max_frame, logger=_quiet)
        return self._wire

    def _drop_wire(self) -> None:
        if self._wire:
            free_parser(self._wire)
        self._wire = None

    def _parse(self, data: bytes) -> None:
        wire = self._take_wire()
        wire.receive_data(data)
        self._is_open = wire.state is State.OPEN
        self._unparsed += len(data)
        for event in wire.events_received():
            if isinstance(event, Frame):
                self._unparsed -= len(event.data) + (6 if len(event.data) <= LONGEST_SHORT else 8)
                if not wire.close_sent or wire.close_rcvd:
                    self._frame(event)
            elif isinstance(event, Request) and not has_ended(wire):
                self._request(wire, event)
                if data.find(b"\r\n\r\n") + 4 == len(data) == self._unparsed:
                    self._unparsed = 0
        if has_output(wire):
            self._flush(wire)
        if self._is_open:
            self._silence = 0
            if not self._unparsed and self._fragments is None:
                self._drop_wire()

    def _request(self, wire: ServerProtocol, request: Request) -> None:
        if self._owner.allows(self, request):
            response = wire.accept(request)
        else:
            response = wire.reject(
                HTTPStatus.FORBIDDEN, "Pages from that origin may not connect. See --allow-origin.\n"
            )
            response.headers.update(SECURITY_HEADERS | {"Cache-Control": "no-store"})
        wire.send_response(response)
        self._flush(wire)
        if self._is_open:
            self.guest = Guest(self)

    def _frame(self, frame: Frame) -> None:
        if self.guest is None:
            return
        if frame.opcode is Opcode.TEXT and frame.fin:
            self._receive(self.guest, bytes(frame.data))
        elif frame.opcode is Opcode.TEXT:
            self._fragments = bytearray(frame.data)
        elif frame.opcode is Opcode.CONT and self._fragments is not None:
            self._fragments += frame.data
            if frame.fin:
                text, self._fragments = bytes(self._fragments), None
                self._receive(self.guest, text)
        elif frame.opcode is Opcode.PONG and self._long and self._is_open:
            self._long.hear_pong(bytes(frame.data))
            self._go_on_with(self._long)
        elif frame.opcode is Opcode.BINARY:
            self.guest.say(refusal_of(None, Refusal("bad_message", "Frames must be JSON text, not binary.")))
            self.close()

    def _receive(self, guest: Guest, text: bytes) -> None:
        try:
            text.decode()
        except UnicodeDecodeError:
            # RFC 6455, 8.1: the connection fails, and nothing more is read from it.
            if self._is_open:
                wire = self._take_wire()
                wire.fail(CloseCode.INVALID_DATA, "Text frames must be UTF-8.")
                self._flush(wire)
            self._hang_up()
        else:
            self._owner.admission.receive(guest, text)

    def _flush(self, wire: ServerProtocol) -> None:
        self._is_open, sent = wire.state is State.OPEN, wire.close_sent
        if sent and sent.code == CloseCode.MESSAGE_TOO_BIG and not self._long:
            refusal = over_limit(self._owner.limits, "max_frame")
            self._write(_framed(b"[%b]" % write_message(refusal_of(None, refusal))))
        for data in wire.data_to_send():
            if data:
                self._write(data)
            else:
                self._transport.close()

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        transport.write(data)
        if self._is_full:
            # One large frame is no sign of a reader that has stopped.
            self._largest = max(self._largest, len(data))
            if transport.get_write_buffer_size() > self._owner.limits.max_send_buffer + self._largest:
                self._drop_slow_reader()


@lru_cache(maxsize=1)
def _framed(text: bytes) -> bytes:
    """Cached, since a broadcast sends the same text to one socket after another."""
    if len(text) <= LONGEST_SHORT:
        return b"%c%c%b" % (WHOLE_TEXT, len(text), text)
    return Frame(Opcode.TEXT, text).serialize(mask=False)
