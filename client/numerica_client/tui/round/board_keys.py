"""From keys and clicks to moves on a board, whether it is in a room, a lesson or a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from numerica_client.tui.drawing.board import Spot
from numerica_client.tui.drawing.columns import LIFT_KEYS
from numerica_client.tui.widgets.keys import Key
from numerica_protocol.board import COLUMN_INDEX, COLUMNS, STACKS, Board, Move, Source, Target
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed


class StackQuestion(NamedTuple):
    """The counter that "Which stack?" is about."""

    source: Source
    number: int | None
    place: int | None
    """Its call if it is in my hand, or else its depth in the column."""


class BoardKeys(ABC):
    def __init__(self) -> None:
        self._question: StackQuestion | None = None

    @property
    @abstractmethod
    def board(self) -> Board | None: ...

    @property
    @abstractmethod
    def call(self) -> int | None:
        """Tells one counter in hand from the next."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Raises a NumericaError to refuse it."""

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def question_lapsed(self) -> None:
        """The digits place in columns again, and the answer may be on its way."""

    @abstractmethod
    def check_seen(self) -> None:
        """Raises a NumericaError if the key cannot have been meant for the counter in hand."""

    @property
    def offered(self) -> tuple[Move, ...]:
        """The moves that I am asked to choose between, until I answer or cancel, or that counter cannot be stacked."""
        if self._question is None:
            return ()
        board, source = self.board, self._question.source
        if board and self._question == self._question_about(board, source) and (moves := board.stackings(source)):
            return tuple(moves)
        self._question = None
        self.question_lapsed()
        return ()

    def _question_about(self, board: Board, source: Source) -> StackQuestion:
        place = self.call if source == "hand" else len(board.columns[COLUMN_INDEX[source]])
        return StackQuestion(source, board.number_at(source), place)

    def keys(self) -> Iterable[Key]:
        if (board := self.board) is None:
            return
        if self.offered:
            yield from self._answers()
            return
        yield Key("", "Place", self._explain_columns, board.hand is not None, "1-4")
        yield Key("s space", "Stack", self._stack, bool(board.stackings("hand")))
        yield Key("", "Lift", self._explain_lifts, bool(board.lifts()), LIFT_KEYS)
        for column, lift_key in zip(COLUMNS, LIFT_KEYS, strict=True):
            yield Key(column[1], "", partial(self._place, column))
            yield Key(lift_key, "", partial(self._to_stack, column))

    def guidance(self) -> str:
        """Empty when there is nothing for me to do."""
        if (board := self.board) is None:
            return ""
        if offered := self.offered:
            label = board.rules.label(board.number_at(offered[0].source) or 0)
            keys = listed([move.target[1] for move in offered], "or")
            return f"Which stack for the {label}? Press {keys}. Esc cancels."
        return "" if board.hand is None else _how_to_place(board, board.hand)

    def touch(self, spot: Spot) -> None:
        if (board := self.board) is None:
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
            self.play(lifts[0])
        else:
            raise NumericaError("Several columns fit that stack. Click the ▲ of the one to lift.")

    def _answers(self) -> Iterable[Key]:
        source = self.offered[0].source
        for stack in STACKS:
            move = Move(source, stack)
            yield Key(stack[1], f"Stack {stack[1]}" * (move in self.offered), partial(self._answer, move))
        yield Key("escape u backspace", "Cancel", self._cancel)

    def _answer(self, move: Move) -> None:
        self.play(move)
        self._question = None

    def _cancel(self) -> None:
        self._question = None

    def _place(self, target: Target) -> None:
        self.check_seen()
        self.play(Move("hand", target))

    def _stack(self) -> None:
        self.check_seen()
        self._to_stack("hand")

    def _to_stack(self, source: Source) -> None:
        if (board := self.board) is None:
            return
        number, choices = board.number_at(source), board.choices(source)
        if len(choices) > 1:
            self._question = self._question_about(board, source)
        elif choices or number is None:
            self.play(choices[0] if choices else Move(source, STACKS[0]))
        else:
            wanted = dict.fromkeys(filter(None, map(board.wanted, range(len(STACKS)))))
            wants = listed([board.rules.with_article(want) for want in wanted], "or")
            raise NumericaError(f"No stack wants the {board.rules.label(number)} yet. They want {wants}.")

    def _explain_columns(self) -> None:
        self.say("Click a column, or press its number.")

    def _explain_lifts(self) -> None:
        self.say("Click the ▲ above a column, or press its letter.")


class PrivateBoardKeys(BoardKeys):
    """For a board that is in no room."""

    def __init__(self) -> None:
        super().__init__()
        self.remark = ""

    def say(self, text: str) -> None:
        self.remark = text

    def question_lapsed(self) -> None:
        """Nothing changes this board but its player."""

    def check_seen(self) -> None:
        """Nor does a call ever come by itself."""


def _how_to_place(board: Board, number: int) -> str:
    label = board.rules.label(number)
    if number in board.rules.must_stack:
        return f"The {label} starts a stack: press s."
    if board.stackings("hand"):
        return f"The {label} fits a stack: press s. Or put it in a column: 1 to 4."
    return f"Put the {label} in a column: 1 to 4."
