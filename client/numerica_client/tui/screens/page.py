"""The frame of every screen: a title bar, a body, a status line and the keys."""

from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen

from numerica_client.tui.drawing.ink import HEADING, line, spread
from numerica_client.tui.keys import Action, Key
from numerica_client.tui.widgets.key_bar import KeyBar
from numerica_client.tui.widgets.panel import Panel

SPACED_TITLE_FROM = 100


class Page(Screen[None]):
    def body(self) -> ComposeResult:
        return ()

    def titles(self) -> tuple[str, str, str]:
        """The name of the page, what follows it, and what stands at the right."""
        raise NotImplementedError

    def status(self) -> Iterable[Content]:
        return ()

    def keys(self) -> Iterable[Key]:
        yield Key("escape q", "Back", self.close)

    def compose(self) -> ComposeResult:
        yield Panel(self._title_bar, "title")
        yield Container(*self.body(), id="body")
        yield Panel(lambda _: self.status(), "status")
        yield KeyBar(self.keys)

    def show(self) -> None:
        for panel in self.query(Panel):
            panel.show()

    def close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def perform(self, action: Action) -> None:
        action()
        self.show()

    def on_key(self, event: events.Key) -> None:
        # Keys that were typed ahead for a dialog must not be taken for moves.
        if self.is_active and (key := next((key for key in self.keys() if key.answers(event.key)), None)):
            event.stop()
            self.perform(key.action)

    def on_panel_clicked(self, event: Panel.Clicked) -> None:
        if self.is_active:
            self.perform(event.action)

    def on_screen_resume(self) -> None:
        self.show()

    def _title_bar(self, size: Size) -> list[Content]:
        name, detail, corner = self.titles()
        name = " ".join(name) if size.width >= SPACED_TITLE_FROM else name
        right = line(corner).truncate(size.width // 2, ellipsis=True)
        return [spread(line((name.upper(), HEADING), "  ", detail), right, size.width)]
