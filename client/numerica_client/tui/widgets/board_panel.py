"""A board at full size."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.board import BoardPicture, Spot
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.widgets.keys import Action
from numerica_client.tui.widgets.panel import Panel

RIGHT_BUTTON = 3


class BoardPanel(Panel):
    def __init__(self, scene: Callable[[], Scene | None], touch: Callable[[Spot], None] | None = None) -> None:
        super().__init__(self._lines, "board")
        self._scene, self._touch = scene, touch
        self._picture: BoardPicture | None = None

    def _lines(self, size: Size) -> list[Content]:
        scene = self._scene()
        self._picture = BoardPicture(scene, size) if scene else None
        return self._picture.lines() if self._picture else []

    def action_at(self, x: int, y: int, button: int) -> Action | None:
        spot = self._picture.spot_at(x, y) if self._picture else None
        if spot is None or self._touch is None:
            return None
        if button == RIGHT_BUTTON and spot.part == "column":
            spot = Spot("lift", spot.which)
        return partial(self._touch, spot)
