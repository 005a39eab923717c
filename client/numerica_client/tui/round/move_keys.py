"""From keys and clicks to moves on my board."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from numerica_client.tui.drawing.board import Spot
from numerica_client.tui.drawing.columns import LIFT_KEYS
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.room.actions import offer_key
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.keys import Key
from numerica_client.wording import moves_in_words, percent
from numerica_protocol.board import COLUMN_INDEX, COLUMNS, STACKS, Board, Move, Source, Target
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed

HINTED_MOVES = 2
"""How many are spelled out at a time."""


class StackQuestion(NamedTuple):
    """The counter that "Which stack?" is about."""

    source: Source
    number: int | None
    place: int | None
    """Its call if it is in my hand, or else its depth in the column."""


class MoveKeys:
    def __init__(self, session: Session) -> None:
        self._session, self._table, self._connection = session, session.table, session.connection
        self._question: StackQuestion | None = None

    @property
    def offered(self) -> tuple[Move, ...]:
        """The moves that I am asked to choose between, until I answer or cancel, or that counter cannot be stacked."""
        if self._question is None:
            return ()
        board, source = self._table.board, self._question.source
        if board and self._question == self._question_about(board, source) and (moves := board.stackings(source)):
            return tuple(moves)
        self._question = None
        # The digits place in columns again, and the answer may be on its way.
        self._session.guard.screen_changed()
        return ()

    def _question_about(self, board: Board, source: Source) -> StackQuestion:
        place = self._session.open_call if source == "hand" else len(board.columns[COLUMN_INDEX[source]])
        return StackQuestion(source, board.number_at(source), place)

    def scene(self) -> Scene | None:
        board, hint = self._table.board, self._table.hint
        pointed = hint.moves[0] if hint and hint.moves else None
        return Scene(board, True, self.offered, pointed, self._session.placed_for_me) if board else None

    def keys(self) -> Iterable[Key]:
        if (board := self._table.board) is None:
            return
        if self.offered:
            yield from self._answers()
            return
        holding, liftable = board.hand is not None, bool(board.lifts())
        yield Key("", "Place", self._explain_columns, holding, "1-4")
        yield Key("s space", "Stack", self._stack, bool(board.stackings("hand")))
        yield Key("", "Lift", self._explain_lifts, liftable, LIFT_KEYS)
        for column, lift_key in zip(COLUMNS, LIFT_KEYS, strict=True):
            yield Key(column[1], "", partial(self._place, column))
            yield Key(lift_key, "", partial(self._to_stack, column))
        yield Key("a", "All", self._lift_all, liftable)
        can_undo = bool(self._table.undoable or self._table.offer("rewind"))
        yield Key("u backspace", "Undo", self._connection.undo, can_undo)
        yield Key("f", "Finish" * self._table.is_last_call, self._connection.finish, not holding)
        yield from offer_key(self._session, "h", "hint", otherwise="Hints are off. The host can turn them on.")

    def guidance(self) -> str:
        """Empty when there is nothing for me to do."""
        if (board := self._table.board) is None:
            return ""
        if offered := self.offered:
            label = board.rules.label(board.number_at(offered[0].source) or 0)
            keys = listed([move.target[1] for move in offered], "or")
            return f"Which stack for the {label}? Press {keys}. Esc cancels."
        if hint := self._table.hint:
            more = ", …" if hint.moves[HINTED_MOVES:] else "."
            moves = moves_in_words(board, hint.moves[:HINTED_MOVES]) or "wait for the next call"
            return f"◆ Hint: {moves}{more} Chance of {board.rules.perfect}: {percent(hint.chance)}."
        if board.hand is not None:
            return _how_to_place(board, board.hand)
        if not board.calls_left and board.lifts():
            return "That was the last call. Make your lifts, or press f to have them made."
        return ""

    def touch(self, spot: Spot) -> None:
        if (board := self._table.board) is None:
            return
        if offered := self.offered:
            if spot.part != "stack":
                raise NumericaError("Choose a stack first, or cancel.")
            self._answer(Move(offered[0].source, STACKS[spot.which]))
        elif spot.part == "stack":
            self._touch_stack(board, STACKS[spot.which])
        elif board.stackings(COLUMNS[spot.which]) and spot.part == "lift":
            self._to_stack(COLUMNS[spot.which])
        elif spot.part == "column":
            self._place(COLUMNS[spot.which])

    def _touch_stack(self, board: Board, stack: Target) -> None:
        lifts = [move for move in board.lifts() if move.target == stack]
        if not lifts or Move("hand", stack) in board.stackings("hand"):
            self._place(stack)
        elif len(lifts) == 1:
            self._connection.play(lifts[0])
        else:
            raise NumericaError("Several columns fit that stack. Click the ▲ of the one to lift.")

    def _answers(self) -> Iterable[Key]:
        source = self.offered[0].source
        for stack in STACKS:
            move = Move(source, stack)
            yield Key(stack[1], f"Stack {stack[1]}" * (move in self.offered), partial(self._answer, move))
        yield Key("escape u backspace", "Cancel", self._cancel)

    def _answer(self, move: Move) -> None:
        self._connection.play(move)
        self._question = None

    def _cancel(self) -> None:
        self._question = None

    def _place(self, target: Target) -> None:
        self._check_seen()
        self._connection.play(Move("hand", target))

    def _stack(self) -> None:
        self._check_seen()
        self._to_stack("hand")

    def _check_seen(self) -> None:
        board = self._table.board
        if board and board.hand and not self._session.guard.was_seen(self._session.open_call):
            raise NumericaError(f"The {board.rules.label(board.hand)} had only just come, so it is still in your hand.")

    def _to_stack(self, source: Source) -> None:
        if (board := self._table.board) is None:
            return
        number, choices = board.number_at(source), board.choices(source)
        if len(choices) > 1:
            self._question = self._question_about(board, source)
        elif choices or number is None:
            self._connection.play(choices[0] if choices else Move(source, STACKS[0]))
        else:
            wanted = dict.fromkeys(filter(None, map(board.wanted, range(len(STACKS)))))
            wants = listed([board.rules.with_article(want) for want in wanted], "or")
            raise NumericaError(f"No stack wants the {board.rules.label(number)} yet. They want {wants}.")

    def _lift_all(self) -> None:
        lifted = self._connection.lift_all()
        if self._table.board and self._table.board.lifts():
            self._session.say("There is more than one way to lift now, so you choose.")
        elif not lifted:
            raise NumericaError("There is nothing to lift.")

    def _explain_columns(self) -> None:
        self._session.say("Click a column, or press its number.")

    def _explain_lifts(self) -> None:
        self._session.say("Click the ▲ above a column, or press its letter.")


def _how_to_place(board: Board, number: int) -> str:
    label = board.rules.label(number)
    if number in board.rules.must_stack:
        return f"The {label} starts a stack: press s."
    if board.stackings("hand"):
        return f"The {label} fits a stack: press s. Or put it in a column: 1 to 4."
    return f"Put the {label} in a column: 1 to 4."
