"""A box over the screen, which Esc or a click beside it closes."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from numerica_client.tui.drawing.text import TROUBLE, line
from numerica_client.tui.input.guarded_app import GuardedScreen


class Dialog(GuardedScreen, ModalScreen[None]):
    foot = "Esc closes"
    outlasts_round = False
    """Whether it stays open when a round begins."""

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self._heading, self._text = title, text
        self.why_stale: Callable[[], str] = lambda: ""
        """Empty for as long as what it asks about is still offered."""

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        box = Vertical(*[Static(line(self._text), classes="text")] * bool(self._text), *self.body(), classes="box")
        box.border_title, box.border_subtitle = line(self._heading), self.foot
        yield box

    def show(self) -> None:
        note = self.guarded_app.ignored * self.is_active
        for box in self.query(".box"):
            box.border_subtitle = line((note, TROUBLE) if note else self.foot)

    def press(self, name: str) -> bool:
        if name == "escape":
            self.action_close()
        return name == "escape"

    def clicked_beside(self) -> None:
        self.action_close()

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".box").region.contains_point(event.screen_offset):
            self.clicked_beside()
