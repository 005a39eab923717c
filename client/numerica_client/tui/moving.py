"""From keys and clicks to moves on my board."""

from collections.abc import Iterable
from functools import partial

from numerica_client.tui.drawing.board import Spot
from numerica_client.tui.drawing.columns import LIFT_KEYS
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.keys import Key
from numerica_client.tui.visit import Visit
from numerica_client.wording import moves_in_words, percent
from numerica_protocol.board import COLUMNS, STACKS, Board, Move, Source, Target
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed
from numerica_protocol.wire import commands as c

HINTED_MOVES = 2
"""How many are spelled out at a time."""


class Moving:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._table, self._connection = visit, visit.table, visit.connection
        self._question: tuple[Board, Source] | None = None

    @property
    def offered(self) -> tuple[Move, ...]:
        """The moves that I am asked to choose between. The question lapses once it is about another counter."""
        board = self._table.board
        if self._question is None or board is None:
            return ()
        asked_on, source = self._question
        if asked_on != (board if source == "hand" else board.holding(asked_on.hand)):
            self._question = None
            return ()
        return tuple(board.stackings(source))

    def scene(self) -> Scene | None:
        board, hint = self._table.board, self._table.hint
        pointed = hint.moves[0] if hint and hint.moves else None
        return Scene(board, True, self.offered, pointed, self._visit.placed_for_me) if board else None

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
            yield Key(lift_key, "", partial(self._lift, column))
        yield Key("a", "All", self._lift_all, liftable)
        yield Key("u backspace", "Undo", self._connection.undo, bool(self._table.undoable) or self._table.can_rewind)
        yield Key("f", "Finish" * self._table.is_last_call, self._connection.finish, not holding)
        yield Key("h", "Hint" * self._table.room.settings.hints, lambda: self._visit.ask(c.AskHint()))

    def guidance(self) -> str:
        """Empty when there is nothing for me to do."""
        if (board := self._table.board) is None:
            return ""
        if offered := self.offered:
            label = board.rules.label(board.number_at(offered[0].source) or 0)
            return f"Which stack for the {label}? Press {listed([move.target[1] for move in offered], 'or')}."
        if hint := self._table.hint:
            more = ", …" if hint.moves[HINTED_MOVES:] else "."
            moves = moves_in_words(board, hint.moves[:HINTED_MOVES]) or "wait for the next call"
            return f"◆ Hint: {moves}{more} Chance of 52: {percent(hint.chance)}."
        if board.hand is not None:
            return _how_to_place(board, board.hand)
        if not board.calls_left and board.lifts():
            return "That was the last call. Make your lifts, or press f to have them made."
        return ""

    def touch(self, spot: Spot) -> None:
        if (board := self._table.board) is None:
            return
        offered, self._question = self.offered, None
        if spot.part == "stack":
            self._touch_stack(board, STACKS[spot.which], offered)
        elif board.stackings(COLUMNS[spot.which]) and spot.part == "lift":
            self._to_stack(COLUMNS[spot.which])
        elif spot.part == "column":
            self._click(COLUMNS[spot.which])

    def _touch_stack(self, board: Board, stack: Target, offered: tuple[Move, ...]) -> None:
        lifts = [move for move in board.lifts() if move.target == stack]
        if offered:
            self._connection.play(Move(offered[0].source, stack))
        elif not lifts or Move("hand", stack) in board.stackings("hand"):
            self._click(stack)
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
        # The same digits place in columns, so the guard must hear of this one in case it is held.
        self._visit.guard.allows(f"c{move.target[1]}", self._visit.open_call)
        self._connection.play(move)

    def _cancel(self) -> None:
        self._question = None

    def _place(self, target: Target) -> None:
        self._check_meant(target)
        self._connection.play(Move("hand", target))

    def _click(self, target: Target) -> None:
        self._check_meant(None)
        self._connection.play(Move("hand", target))

    def _stack(self) -> None:
        self._check_meant("stack")
        self._to_stack("hand")

    def _check_meant(self, key: str | None) -> None:
        """A click has no key, and does not repeat."""
        guard, call, board = self._visit.guard, self._visit.open_call, self._table.board
        seen = guard.was_seen(call)
        if (guard.allows(key, call) if key else seen) or not (board and board.hand):
            return
        label = board.rules.label(board.hand)
        if seen:
            raise NumericaError(f"The {label} is still in your hand: that key seemed held down. Press it again.")
        raise NumericaError(f"The {label} had only just come, so it is still in your hand.")

    def _lift(self, column: Source) -> None:
        self._visit.guard.let_go()
        self._to_stack(column)

    def _to_stack(self, source: Source) -> None:
        if (board := self._table.board) is None:
            return
        number, choices = board.number_at(source), board.choices(source)
        if len(choices) > 1:
            self._question = board, source
        elif choices or number is None:
            self._connection.play(choices[0] if choices else Move(source, STACKS[0]))
        else:
            wanted = dict.fromkeys(filter(None, map(board.wanted, range(len(STACKS)))))
            wants = listed([board.rules.with_article(want) for want in wanted], "or")
            raise NumericaError(f"No stack wants the {board.rules.label(number)} yet. They want {wants}.")

    def _lift_all(self) -> None:
        self._visit.guard.let_go()
        lifted = self._connection.lift_all()
        if self._table.board and self._table.board.lifts():
            self._visit.say("The next lift is a real choice, so it is left to you.")
        elif not lifted:
            raise NumericaError("No lift is open.")

    def _explain_columns(self) -> None:
        self._visit.say("Click a column, or press its number.")

    def _explain_lifts(self) -> None:
        self._visit.say("Click the ▲ above a column, or press its letter.")


def _how_to_place(board: Board, number: int) -> str:
    label = board.rules.label(number)
    if number in board.rules.must_stack:
        return f"The {label} starts a stack: press s."
    if board.stackings("hand"):
        return f"The {label} fits a stack: press s. Or put it in a column: 1 to 4."
    return f"Put the {label} in a column: 1 to 4."
