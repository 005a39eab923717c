"""A lesson, on the board and with the keys of a real round."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.big_counter import big_counter, scale_for
from numerica_client.tui.drawing.columns import LIFT_KEYS
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import GOOD, HEADING, QUIET, STRONG, TROUBLE, centred, line
from numerica_client.tui.round.board_keys import PrivateBoardKeys
from numerica_client.tui.widgets.board_panel import BoardPanel
from numerica_client.tui.widgets.keys import Action, Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel
from numerica_client.wording import lesson_won
from numerica_protocol.board import COLUMN_INDEX, STACKS, Board, Move
from numerica_protocol.errors import NumericaError
from numerica_protocol.lessons.learner import Learner
from numerica_protocol.text import listed
from numerica_protocol.wire.games import Lesson


class WayOut(NamedTuple):
    label: str
    action: Action


class LessonKeys(PrivateBoardKeys):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.learner = Learner.begin(lesson)

    @property
    def board(self) -> Board:
        return self.learner.board

    @property
    def call(self) -> int:
        return self.learner.done

    def play(self, move: Move) -> None:
        self.learner = self.learner.play(move)

    def guidance(self) -> str:
        """The keys for what the step asks, without telling which of several is right."""
        expected = self.learner.expected
        if self.offered or not expected:
            return super().guidance() if self.offered else ""
        if expected[0].is_lift:
            keys = dict.fromkeys(LIFT_KEYS[COLUMN_INDEX[move.source]] for move in expected)
            return f"Press {listed(list(keys), 'or')}, or click the ▲ above the column."
        if expected[0].target in STACKS:
            return "Press s, or click the stack."
        return "Press 1 to 4, or click a column." if expected[1:] else f"Press {expected[0].target[1]}, or click it."


class LessonScreen(Page):
    def __init__(self, lesson: Lesson, back: WayOut | None = None, on: WayOut | None = None) -> None:
        """`back` leaves it at any time, and by default closes it. `on` is offered once it is won."""
        super().__init__()
        self._lesson, self._back, self._on = lesson, back or WayOut("Back", self.close), on
        self._moves = LessonKeys(lesson)

    def body(self) -> ComposeResult:
        yield Vertical(Panel(self._called, "called"), id="call-side")
        yield BoardPanel(self._scene, lambda spot: self._moves.touch(spot) if self._moves.learner.step else None)

    def titles(self) -> tuple[str, str, str]:
        learner, steps = self._moves.learner, len(self._lesson.steps)
        place = f"Step {learner.done + 1} of {steps}" if learner.step else "Won"
        return "Learn", f"{self._lesson.rules.title} · {place}", f"Score {learner.board.score}"

    def status(self) -> Iterable[Content]:
        moves, learner = self._moves, self._moves.learner
        if learner.done == 0:
            yield line(self._lesson.intro)
        if learner.step is None:
            yield line((lesson_won(learner.board), GOOD))
        yield line((learner.sentence, STRONG))
        yield line((moves.remark, TROUBLE)) if moves.remark else line((moves.guidance(), QUIET))

    def keys(self) -> Iterable[Key]:
        if self._moves.learner.step:
            yield from self._moves.keys()
        else:
            yield Key("enter", *self._on or self._back)
            yield Key("l", "Again", self._begin_again)
        if not self._moves.offered:
            yield Key("escape x", *self._back)

    def perform(self, action: Action) -> None:
        self._moves.remark = ""
        try:
            action()
        except NumericaError as error:
            self._moves.remark = f"! {error}"
        self.show()

    def _begin_again(self) -> None:
        self._moves = LessonKeys(self._lesson)

    def _scene(self) -> Scene:
        return Scene(self._moves.board, self._moves.learner.step is not None, self._moves.offered)

    def _called(self, size: Size) -> Lines:
        board = self._moves.board
        if board.hand:
            yield centred(("Called", HEADING), size.width)
            for row in big_counter(board.rules.label(board.hand), scale_for(size.width, size.height - 1), True):
                yield centred(row, size.width)
