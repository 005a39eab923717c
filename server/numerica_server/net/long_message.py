"""A message that may take a slow link minutes, such as a hall's record."""

from collections import deque
from collections.abc import Iterator

from websockets.frames import Frame, Opcode

LONG = 2**18
PIECE = 2**15
PIECES_AHEAD = 4


def goes_in_pieces(text: bytes) -> bool:
    """Only a file does. A lobby that fills at once can be as long, and older load testers cannot join pieces."""
    return len(text) > LONG and text.startswith(b'[{"type":"file"')


class LongMessage:
    """Each piece is followed by a ping, and only a few go ahead of the last pong.

    So no buffer on the way holds much, and the pong to a client's own ping gets through before the client gives up.
    """

    def __init__(self, text: bytes) -> None:
        self._text = text
        self._sent = self._arrived = self._still_ticks = 0
        self.closes = False
        self.behind: deque[bytes] = deque()
        """The messages that wait for it."""
        self._behind_bytes = self._largest_behind = 0

    @property
    def is_sent(self) -> bool:
        return self._sent >= len(self._text)

    @property
    def backlog(self) -> int:
        """The bytes that wait for it, less the largest message, which may be another file."""
        return self._behind_bytes - self._largest_behind

    def put_behind(self, text: bytes) -> None:
        self.behind.append(text)
        self._behind_bytes += len(text)
        self._largest_behind = max(self._largest_behind, len(text))

    def hear_pong(self, data: bytes) -> None:
        if data.isdigit() and self._arrived < int(data) <= self._sent:
            self._arrived, self._still_ticks = int(data), 0

    def tick(self) -> int:
        """Returns for how many ticks no piece has arrived."""
        self._still_ticks += 1
        return self._still_ticks

    def frames_due(self) -> Iterator[bytes]:
        while not self.is_sent and self._sent - self._arrived < PIECES_AHEAD * PIECE:
            piece = self._next_piece()
            yield piece + Frame(Opcode.PING, b"%d" % self._sent).serialize(mask=False)

    def _next_piece(self) -> bytes:
        start, self._sent = self._sent, self._sent + PIECE
        kind = Opcode.CONT if start else Opcode.TEXT
        return Frame(kind, self._text[start : self._sent], fin=self.is_sent).serialize(mask=False)
