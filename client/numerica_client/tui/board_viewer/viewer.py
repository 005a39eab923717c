"""A screen that steps through boards: everybody's after a round, a line of play, a record."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.big_counter import big_counter, scale_for
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import BLANK, HEADING, centred, line
from numerica_client.tui.widgets.board_panel import BoardPanel
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel


class Frame(NamedTuple):
    """One board, with the words around it."""

    scene: Scene
    title: str
    figure: str
    """Shown large, under the title."""
    caption: str = ""
    notes: tuple[Content, ...] = ()
    solid: bool = True


class BoardViewer(Page):
    step_names = "Previous", "Next"

    def __init__(self, place: int = 0) -> None:
        super().__init__()
        self.place = place

    def frames(self) -> Sequence[Frame]:
        raise NotImplementedError

    def index(self, size: Size) -> Lines:
        """What stands to the right of the board."""
        return ()

    @property
    def frame(self) -> Frame | None:
        frames = self.frames()
        return frames[min(self.place, len(frames) - 1)] if frames else None

    def body(self) -> ComposeResult:
        yield Panel(self._figure, "call-side")
        yield BoardPanel(lambda: self.frame.scene if self.frame else None)
        yield Panel(self.index, "people-side")

    def status(self) -> Iterable[Content]:
        return [line((self.frame.caption, HEADING))] if self.frame else []

    def keys(self) -> Iterable[Key]:
        yield from self.step_keys()
        yield from super().keys()

    def step_keys(self) -> Iterable[Key]:
        last = len(self.frames()) - 1
        if last > 0:
            back, on = partial(self.go_to, self.place - 1), partial(self.go_to, self.place + 1)
            yield Key("left backspace", self.step_names[0], back, self.place > 0, repeats=True)
            yield Key("right space", self.step_names[1], on, self.place < last, repeats=True)
            yield Key("home", "", partial(self.go_to, 0))
            yield Key("end", "", partial(self.go_to, last))

    def call_keys(self) -> Iterable[Key]:
        """To where the call before or after begins, or else to the first or last frame."""
        starts = [place for place, frame in enumerate(self.frames()) if frame.scene.pointed is None]
        before = max((start for start in starts if start < self.place), default=0)
        after = min((start for start in starts if start > self.place), default=len(self.frames()))
        yield Key("up pageup", "Call before", partial(self.go_to, before))
        yield Key("down pagedown", "Next call", partial(self.go_to, after))

    def go_to(self, place: int) -> None:
        self.place = max(0, min(place, len(self.frames()) - 1))

    def _figure(self, size: Size) -> Lines:
        if frame := self.frame:
            yield centred((frame.title, HEADING), size.width)
            counter = big_counter(frame.figure, scale_for(size.width, size.height - 10), frame.solid)
            yield from (centred(row, size.width) for row in counter)
            yield BLANK
            for note in frame.notes:
                yield from (centred(row, size.width) for row in note.wrap(max(2, size.width)))
