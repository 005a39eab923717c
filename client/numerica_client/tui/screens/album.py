"""Boards to leaf through: everybody's after a round, a line of play, a record."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.big_counter import big_counter, scale_for
from numerica_client.tui.drawing.ink import BLANK, HEADING, centred, line
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.keys import Key
from numerica_client.tui.screens.page import Page
from numerica_client.tui.widgets.board_panel import BoardPanel
from numerica_client.tui.widgets.panel import Lines, Panel


class Leaf(NamedTuple):
    scene: Scene
    title: str
    figure: str
    """Shown large, under the title."""
    caption: str = ""
    notes: tuple[Content, ...] = ()
    solid: bool = True


class Album(Page):
    step_names = "Previous", "Next"

    def __init__(self, place: int = 0) -> None:
        super().__init__()
        self.place = place

    def leaves(self) -> Sequence[Leaf]:
        raise NotImplementedError

    def index(self, size: Size) -> Lines:
        """What stands to the right of the board."""
        return ()

    @property
    def leaf(self) -> Leaf | None:
        leaves = self.leaves()
        return leaves[min(self.place, len(leaves) - 1)] if leaves else None

    def body(self) -> ComposeResult:
        yield Panel(self._figure, "call-side")
        yield BoardPanel(lambda: self.leaf.scene if self.leaf else None)
        yield Panel(self.index, "people-side")

    def status(self) -> Iterable[Content]:
        return [line((self.leaf.caption, HEADING))] if self.leaf else []

    def keys(self) -> Iterable[Key]:
        yield from self.leafing_keys()
        yield from super().keys()

    def leafing_keys(self) -> Iterable[Key]:
        last = len(self.leaves()) - 1
        if last > 0:
            back, on = partial(self.turn_to, self.place - 1), partial(self.turn_to, self.place + 1)
            yield Key("left backspace", self.step_names[0], back, self.place > 0, repeats=True)
            yield Key("right space", self.step_names[1], on, self.place < last, repeats=True)
            yield Key("home", "", partial(self.turn_to, 0))
            yield Key("end", "", partial(self.turn_to, last))

    def turn_to(self, place: int) -> None:
        self.place = max(0, min(place, len(self.leaves()) - 1))

    def _figure(self, size: Size) -> Lines:
        if leaf := self.leaf:
            yield centred((leaf.title, HEADING), size.width)
            counter = big_counter(leaf.figure, scale_for(size.width, size.height - 10), leaf.solid)
            yield from (centred(row, size.width) for row in counter)
            yield BLANK
            for note in leaf.notes:
                yield from (centred(row, size.width) for row in note.wrap(max(2, size.width)))
