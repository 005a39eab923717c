"""One player's round: the board, and the moves that led to it."""

from dataclasses import dataclass, field
from functools import lru_cache

from numerica_protocol.board import SOURCES, TARGETS, Board, Move
from numerica_protocol.files.record import Step, write_steps

# One byte a move, so that a hall can keep every board's history. The archive stores these bytes, so they never change.
_STEPS: list[Step] = [(Move(s, t), made_for) for made_for in (False, True) for s in SOURCES for t in TARGETS]
_BYTES = {step: byte for byte, step in enumerate(_STEPS)}
_CALL = 255
_PLACED_FOR = [byte for byte, (move, made_for) in enumerate(_STEPS) if made_for and not move.is_lift]
_NOT_PLACED_FOR = bytes(byte for byte in range(256) if byte not in _PLACED_FOR)
_PLACED = [byte for byte, (move, made_for) in enumerate(_STEPS) if not made_for and not move.is_lift]


@dataclass(slots=True)
class Sheet:
    board: Board
    shown: Board
    """As it stood when the open call was made. Nobody else sees anything newer until the round is over."""
    log: bytearray = field(default_factory=bytearray)
    hinted: int = 0
    """A bit for each call on which a hint was taken."""

    def call(self, number: int) -> None:
        self.shown = self.board
        self.board = self.board.holding(number)
        self.log.append(_CALL)

    def play(self, move: Move, made_for: bool) -> None:
        self.board = self.board.play(move)
        self.log.append(_BYTES[move, made_for])

    def undo(self) -> None:
        self.board = self.board.before(_STEPS[self.log.pop()][0])

    def take_back(self) -> None:
        self.board = self.shown
        del self.log[self.log.rindex(_CALL) :]
        self.hide_open_call()

    def hide_open_call(self) -> None:
        earlier = self.board
        for move, _ in reversed(self._open_steps()):
            earlier = earlier.before(move)
        self.shown = earlier.holding(None)

    @property
    def undoable(self) -> list[Move]:
        """The player's own moves of the open call, since any that were made for them."""
        moves: list[Move] = []
        for move, made_for in self._open_steps():
            moves = [] if made_for else [*moves, move]
        return moves

    @property
    def placed_for(self) -> int:
        return len(self.log.translate(None, _NOT_PLACED_FOR))

    @property
    def placed_for_lately(self) -> int:
        """Since the player last placed a counter."""
        since = max(map(self.log.rfind, _PLACED)) + 1
        return sum(self.log.count(byte, since) for byte in _PLACED_FOR)

    def by_call(self) -> list[list[Step]]:
        return steps_by_call(self.log)

    def _open_steps(self) -> list[Step]:
        return [_STEPS[byte] for byte in self.log[self.log.rfind(_CALL) + 1 :]]


def steps_by_call(log: bytes | bytearray) -> list[list[Step]]:
    return [[_STEPS[byte] for byte in call] for call in log.split(bytes([_CALL]))[1:]]


def written_calls(log: bytes | bytearray) -> list[str]:
    """As a record has them."""
    return list(map(_written, bytes(log).split(bytes([_CALL]))[1:]))


@lru_cache(maxsize=4096)
def _written(steps: bytes) -> str:
    return write_steps([_STEPS[byte] for byte in steps])
