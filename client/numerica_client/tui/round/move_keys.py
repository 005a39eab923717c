"""The keys of my board in a room: those of any board, and undo, hints and many lifts at once."""

from collections.abc import Iterable

from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.room.actions import offer_key
from numerica_client.tui.room.session import Session
from numerica_client.tui.round.board_keys import BoardKeys
from numerica_client.tui.widgets.keys import Key
from numerica_client.wording import moves_in_words, percent
from numerica_protocol.board import Board, Move
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import in_line

HINTED_MOVES = 2
"""How many are spelled out at a time."""


class MoveKeys(BoardKeys):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._table, self._connection = session, session.table, session.connection

    @property
    def board(self) -> Board | None:
        return self._table.board

    @property
    def call(self) -> int | None:
        return self._session.open_call

    def play(self, move: Move) -> None:
        self._connection.play(move)

    def say(self, text: str) -> None:
        self._session.say(text)

    def question_lapsed(self) -> None:
        self._session.guard.screen_changed()

    def check_seen(self) -> None:
        board = self.board
        if board and board.hand and not self._session.guard.was_seen(self.call):
            raise NumericaError(f"The {board.rules.label(board.hand)} had only just come, so it is still in your hand.")

    def scene(self) -> Scene | None:
        board, hint = self.board, self._table.hint
        pointed = hint.moves[0] if hint and hint.moves else None
        return Scene(board, True, self.offered, pointed, self._session.placed_for_me) if board else None

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        if (board := self.board) is None or self.offered:
            return
        yield Key("a", "All", self._lift_all, bool(board.lifts()))
        can_undo = bool(self._table.undoable or self._table.offer("rewind"))
        yield Key("u backspace", "Undo", self._connection.undo, can_undo)
        yield Key("f", "Finish" * self._table.is_last_call, self._connection.finish, board.hand is None)
        yield from offer_key(self._session, "h", "hint", otherwise="Hints are off. The host can turn them on.")

    def guidance(self) -> str:
        if (board := self.board) is None or self.offered:
            return super().guidance()
        if hint := self._table.hint:
            more = ", …" if hint.moves[HINTED_MOVES:] else "."
            moves = moves_in_words(board, hint.moves[:HINTED_MOVES]) or "wait for the next call"
            why = f"\n{hint.reason.text}" if hint.reason else ""
            return f"◆ Hint: {moves}{more} Chance of {board.rules.perfect}: {percent(hint.chance)}.{why}"
        if waiting := in_line(self._table.place_in_line("hint")):
            return waiting
        if board.hand is None and not board.calls_left and board.lifts():
            return "That was the last call. Make your lifts, or press f to have them made."
        return super().guidance()

    def _lift_all(self) -> None:
        lifted = self._connection.lift_all()
        if self.board and self.board.lifts():
            self.say("There is more than one way to lift now, so you choose.")
        elif not lifted:
            raise NumericaError("There is nothing to lift.")
