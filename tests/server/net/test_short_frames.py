"""A packet that is one short text frame skips the library's parser, and nobody must be able to tell."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from numerica_server.limits import Limits
from numerica_server.net.websocket import WebSocket

REQUEST = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(text, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, text, fin).serialize(mask=True)


def fed(*packets):
    heard, written = [], []
    admission = SimpleNamespace(receive=lambda guest, text: heard.append(text), hang_up=id)
    socket = WebSocket(SimpleNamespace(limits=Limits(), admission=admission, opened=id, allows=lambda *_: True))
    socket.connection_made(Mock(write=written.append, is_closing=bool, get_extra_info=lambda name: None))
    for packet in filter(None, packets):
        socket.data_received(packet)
    return socket, heard, written


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([0, 1, 60, 125, 126, 300]), max_size=6), st.data())
def test_however_the_stream_is_cut_the_same_texts_arrive(lengths, data):
    texts = [bytes([65 + index]) * length for index, length in enumerate(lengths)]
    stream, cuts = REQUEST, {len(REQUEST)}
    for text in texts:
        stream += data.draw(st.sampled_from([b"", frame(b"?", Opcode.PING)])) + frame(text)
        cuts.add(len(stream))
    cuts = sorted(cuts ^ data.draw(st.sets(st.integers(0, len(stream)) | st.sampled_from(sorted(cuts)), max_size=3)))
    assert fed(*(stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)))[1] == texts


@pytest.mark.parametrize("with_request", [False, True])
def test_the_rest_of_a_frame_is_not_taken_for_a_frame(with_request):
    inner = b"\x81\x85\0\0\0\0inner"
    # The outer frame's mask turns the inner one's first two bytes into a letter, so that the whole is UTF-8.
    head = bytes([0x81, 0x80 + len(inner), 0x42, 0, 0, 0])
    heard = fed(*([REQUEST + head] if with_request else [REQUEST, head]), inner)[1]
    assert heard == ["Å\0\0B\0in,er".encode()]


@pytest.mark.parametrize(
    "before",
    [frame(b"half", fin=False), frame(b"", Opcode.CLOSE), frame(b"?", Opcode.BINARY), b"\x81\x01x", frame(b"\xff")],
    ids=["half a message", "a close", "binary", "unmasked", "not UTF-8"],
)
def test_no_text_is_taken_where_the_protocol_allows_none(before):
    assert fed(REQUEST, before, frame(b"late"))[1] == []


def test_text_behind_a_frame_that_is_not_utf8_is_dropped():
    assert fed(REQUEST, frame(b"early") + frame(b"\xff") + frame(b"late"))[1] == [b"early"]


def test_a_letter_may_be_split_between_fragments():
    assert fed(REQUEST, frame(b"Zo\xc3", fin=False), frame(b"\xab", Opcode.CONT))[1] == ["Zoë".encode()]


@pytest.mark.parametrize("length", [0, 125, 126, 70_000, 300_000])
def test_what_is_sent_is_framed_as_the_library_would(length):
    socket, _, written = fed(REQUEST)
    socket.send(b"x" * length)
    assert written[-1] == Frame(Opcode.TEXT, b"x" * length).serialize(mask=False)
