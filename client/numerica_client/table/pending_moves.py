"""My board: as the server has stored it, with the moves on their way laid over it."""

from contextlib import suppress
from typing import NamedTuple, TypedDict

from numerica_protocol.board import Board, Move
from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands

Sent = commands.Move | commands.Undo | commands.Finish


class Stamp(TypedDict):
    id: int
    call: int
    after: int


class Position(NamedTuple):
    board: Board
    call: int
    """The open call, or 0."""
    undoable: tuple[Move, ...] = ()

    def after(self, sent: Sent) -> "Position":
        """Raises the Refusal that the server would give."""
        board, call, undoable = self
        if isinstance(sent, commands.Move) and sent.source != "hand":
            pass  # A lift may arrive after the next call.
        elif sent.call != call:
            raise Refusal("stale_call", "That call is over.")
        if isinstance(sent, commands.Move):
            move = Move(sent.source, sent.target)
            return Position(board.play(move), call, (*undoable, move))
        if isinstance(sent, commands.Finish):
            board.check_finish()
            return self
        if not undoable:
            raise Refusal("nothing_to_undo", "There is no move of yours to undo in this call.")
        return Position(board.before(undoable[-1]), call, undoable[:-1])


class Pending:
    def __init__(self) -> None:
        self.stored: Position | None = None
        self.shown: Position | None = None
        self.unacked: list[Sent] = []
        self._last_id = 0

    def stamp(self) -> Stamp:
        """The fields that the next command needs."""
        return {
            "id": self._last_id + 1,
            "call": self.shown.call if self.shown else 0,
            "after": self.unacked[-1].id if self.unacked else 0,
        }

    def add(self, sent: Sent) -> None:
        if self.shown is None:
            raise Refusal("wrong_phase", "You have no board to play on just now.")
        self.shown = self.shown.after(sent)
        self.unacked.append(sent)
        self._last_id = sent.id

    def store(self, position: Position | None) -> None:
        self.stored = self.shown = position
        for sent in self.unacked:
            # One that no longer fits stays unacked, since only the server's answer settles it.
            with suppress(Refusal):
                self.shown = self.shown and self.shown.after(sent)

    def awaits(self, sent_id: int) -> bool:
        return any(sent.id == sent_id for sent in self.unacked)

    def acked(self, acked_id: int) -> None:
        stored = self.stored
        while self.unacked and self.unacked[0].id <= acked_id:
            with suppress(Refusal):
                sent = self.unacked.pop(0)
                stored = stored and stored.after(sent)
        self.store(stored)

    def refused(self, refused_id: int) -> None:
        """Roll back that command and those that were built on it."""
        if self.awaits(refused_id):
            self.unacked = [sent for sent in self.unacked if sent.id < refused_id]
            self.store(self.stored)

    def resumed(self, last_id: int, position: Position | None) -> None:
        self.unacked = [sent for sent in self.unacked if sent.id > last_id]
        # A server that was put back to a backup lacks what these build on, and would call them out of order for ever.
        if self.unacked and self.unacked[0].after > last_id:
            self.unacked = []
        self._last_id = max(self._last_id, last_id)
        self.store(position)
