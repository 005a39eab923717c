"""A whole board, and what lies under each of its cells."""

from typing import Literal, NamedTuple

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.columns import column
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.stacks import PILE_ROWS, pile, track
from numerica_client.tui.drawing.text import BLANK, QUIET, beside, centred, fit

WIDEST_SLOT = 17
FOUR = range(4)
_BOTH_FROM = 26
"""Rows. With fewer, unlike stacks are shown as tracks alone, to leave room for the columns."""


class Spot(NamedTuple):
    part: Literal["stack", "lift", "column"]
    which: int


class BoardPicture:
    def __init__(self, scene: Scene, size: Size) -> None:
        self._scene, self._size = scene, size
        self._slot = max(1, min(WIDEST_SLOT, size.width // 4))
        self._margin = max(0, size.width - 4 * self._slot) // 2
        self._has_tracks = not scene.board.rules.stacks_alike
        self._has_piles = not self._has_tracks or size.height >= _BOTH_FROM
        self._tracks_top = PILE_ROWS + 1 if self._has_piles else 1
        self._columns_top = self._tracks_top + 4 if self._has_tracks else PILE_ROWS

    def lines(self) -> list[Content]:
        scene, width = self._scene, self._size.width
        lines = self._across([pile(scene, stack) for stack in FOUR]) if self._has_piles else []
        if self._has_tracks:
            title = BLANK if self._has_piles else centred(("Stacks, and what each [wants]", QUIET), width)
            tracks = [track(scene, stack, width) for stack in FOUR]
            longest = max(each.cell_length for each in tracks)
            lines += [title, *(centred(fit(each, longest), width) for each in tracks)]
        height = self._size.height - self._columns_top
        return lines + self._across([column(scene, index, self._slot, height) for index in FOUR])

    def spot_at(self, x: int, y: int) -> Spot | None:
        if self._has_tracks and self._tracks_top <= y < self._columns_top:
            return Spot("stack", y - self._tracks_top)
        slot = (x - self._margin) // self._slot
        if slot not in FOUR:
            return None
        if y >= self._columns_top:
            return Spot("lift" if y == self._columns_top else "column", slot)
        return Spot("stack", slot) if self._has_piles and y < PILE_ROWS else None

    def _across(self, blocks: list[list[Content]]) -> list[Content]:
        return [row.pad_left(self._margin) for row in beside(blocks, self._slot)]
