"""Turns a terminal's bytes into Textual's events, whatever the bytes are."""

import re
from codecs import getincrementaldecoder

from textual._xterm_parser import XTermParser
from textual.message import Message

_OLD_MOUSE = re.compile(rb"\x1b\[M(.{0,3})", re.DOTALL)
"""The X10 report of a terminal that knows no newer one: button, column and row, each as a byte with 32 added."""
_OLD_MOUSE_BYTES = len(b"\x1b[Mbxy")
_OFFSET = 32
_BUTTON_BITS = _RELEASED = 0b11
_MOVED_OR_WHEEL = 0b1100000


class Reader:
    def __init__(self) -> None:
        self._parser = XTermParser()
        self._decoder = getincrementaldecoder("utf-8")(errors="replace")
        self._unfinished = b""
        self._button = 0

    def feed(self, data: bytes) -> list[Message]:
        data, self._unfinished = self._unfinished + data, b""
        messages: list[Message] = []
        for character in self._decoder.decode(_OLD_MOUSE.sub(self._as_new_mouse, data)):
            try:
                messages += self._parser.feed(character)
            except (ValueError, OverflowError, ZeroDivisionError):
                # Textual's parser trusts the numbers in an escape sequence, and cannot go on after it has raised.
                self._parser = XTermParser()
        return messages

    def idle(self) -> list[Message]:
        """Nothing came for a moment, so a lone Esc is the key and not the start of a sequence."""
        self._unfinished = b""
        return list(self._parser.tick())

    def _as_new_mouse(self, report: re.Match[bytes]) -> bytes:
        if len(report[0]) < _OLD_MOUSE_BYTES:
            self._unfinished = report[0]
            return b""
        code, x, y = (byte - _OFFSET for byte in report[1])
        if code < 0 or x < 1 or y < 1:
            return b""
        if not code & _MOVED_OR_WHEEL:
            if code & _BUTTON_BITS == _RELEASED:
                return b"\x1b[<%d;%d;%dm" % (self._button, x, y)
            self._button = code
        return b"\x1b[<%d;%d;%dM" % (code, x, y)
