"""A puzzle, on the board and with the keys of a real round."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size

from numerica_client.practice.practice import Practice
from numerica_client.tui.drawing.big_counter import big_counter, scale_for
from numerica_client.tui.drawing.box import box_lines
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import GOOD, HEADING, QUIET, STRONG, TROUBLE, centred, line
from numerica_client.tui.round.board_keys import PrivateBoardKeys
from numerica_client.tui.widgets.board_panel import BoardPanel
from numerica_client.tui.widgets.keys import Action, Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel
from numerica_protocol.board import Board, Move
from numerica_protocol.errors import NumericaError


class PuzzleKeys(PrivateBoardKeys):
    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self._practice = practice

    @property
    def board(self) -> Board:
        return self._practice.board

    @property
    def call(self) -> int:
        return self._practice.place

    def play(self, move: Move) -> None:
        self._practice.play(move)


class PuzzleScreen(Page):
    def __init__(self, practice: Practice, *, is_alone: bool = False) -> None:
        """`is_alone` if there is no screen to go back to."""
        super().__init__()
        self.practice, self._is_alone, self._moves = practice, is_alone, PuzzleKeys(practice)

    def body(self) -> ComposeResult:
        yield Vertical(Panel(self._called, "called"), id="call-side")
        yield BoardPanel(self._scene, lambda spot: None if self.practice.answer else self._moves.touch(spot))
        yield Panel(self._box, "people-side")

    def titles(self) -> tuple[str, str, str]:
        return "Practice", f"{self.practice.title} · {self.practice.origin}", self.practice.progress

    def status(self) -> Iterable[Content]:
        practice, moves = self.practice, self._moves
        if answer := practice.answer:
            first, *reasons = practice.verdict()
            yield line((first, STRONG if practice.is_shown else GOOD if answer.good else TROUBLE))
            yield from map(line, reasons)
        else:
            yield line((practice.kept.puzzle.question, STRONG))
            yield line((moves.remark, TROUBLE)) if moves.remark else line((moves.guidance(), QUIET))
        if practice.book.trouble:
            yield line((f"! {practice.book.trouble}", TROUBLE))

    def keys(self) -> Iterable[Key]:
        practice, again = self.practice, partial(self._change, self.practice.again)
        on = partial(self._change, partial(practice.step, 1))
        if practice.answer is None:
            yield from self._moves.keys()
            if self._moves.offered:
                return
            if practice.may_wait:
                yield Key("enter", "Wait", practice.wait)
        elif not practice.answer.good:
            yield Key("enter", "Try again", again)
        else:
            yield Key("enter", "Done", self.close) if practice.is_last else Key("enter", "Next puzzle", on)
        yield Key("u backspace", "Undo" * (practice.board != practice.kept.board and not practice.answer), again)
        if not (practice.answer and practice.answer.good):
            yield Key("h", "Answer", practice.show_answer)
        if practice.puzzles[1:]:
            yield Key("right", "Puzzle", on, caption="←→")
            yield Key("left", "", partial(self._change, partial(practice.step, -1)))
        yield Key("escape x", "Quit" if self._is_alone else "Back", self.close)

    def perform(self, action: Action) -> None:
        self._moves.remark = ""
        try:
            action()
        except NumericaError as error:
            self._moves.remark = f"! {error}"
        self.show()

    def close(self) -> None:
        if self._is_alone:
            self.app.exit()
        else:
            super().close()

    def _change(self, how: Callable[[], None]) -> None:
        how()
        self._moves = PuzzleKeys(self.practice)

    def _scene(self) -> Scene:
        answer = self.practice.answer
        pointed = answer.moves[-1] if answer and answer.moves else None
        return Scene(self.practice.board, answer is None, self._moves.offered, pointed)

    def _called(self, size: Size) -> Lines:
        start = self.practice.kept.board
        if start.hand:
            yield centred(("Called", HEADING), size.width)
            scale, in_hand = scale_for(size.width, size.height - 1), self.practice.board.hand is not None
            yield from (centred(row, size.width) for row in big_counter(start.rules.label(start.hand), scale, in_hand))

    def _box(self, size: Size) -> Lines:
        return box_lines(self.practice.board.rules, self.practice.board.in_box(), size.width)
