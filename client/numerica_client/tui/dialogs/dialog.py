"""A box over the screen, which Esc or a click beside it closes."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from numerica_client.tui.drawing.ink import line


class Dialog(ModalScreen[None]):
    BINDINGS = [Binding("escape", "close")]  # noqa: RUF012

    outlasts_round = False
    """Whether it stays open when a round begins."""

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self._heading, self._text = title, text

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        box = Vertical(*[Static(line(self._text), classes="text")] * bool(self._text), *self.body(), classes="box")
        box.border_title, box.border_subtitle = line(self._heading), "Esc closes"
        yield box

    def show(self) -> None:
        """The room has changed."""

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".box").region.contains_point(event.screen_offset):
            self.action_close()
