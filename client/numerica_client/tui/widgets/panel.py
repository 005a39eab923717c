"""Lines that a function draws, some of which can be clicked."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widgets import Static

from numerica_client.tui.widgets.keys import Action


class Row(NamedTuple):
    """A line that does something when it is clicked."""

    content: Content
    action: Action


Lines = Iterable[Content | Row]


class Panel(Static):
    class Clicked(Message):
        def __init__(self, action: Action) -> None:
            super().__init__()
            self.action = action

    def __init__(self, draw: Callable[[Size], Lines], name: str) -> None:
        super().__init__(id=name, markup=False)
        self._draw = draw
        self._actions: dict[int, Action] = {}
        self._drawn = Content()

    def show(self) -> None:
        """Draw again, and repaint if that changed anything."""
        if not self.size.width:
            return
        lines = list(self._draw(self.size))
        self._actions = {y: row.action for y, row in enumerate(lines) if isinstance(row, Row)}
        if not (content := _joined(lines)).is_same(self._drawn):
            self._drawn = content
            self.update(content, layout=self.styles.is_auto_height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # What is on show was drawn for the old width, so it cannot be measured for the new one.
        if not width:
            return 0
        return max(1, _joined(self._draw(Size(width, container.height))).get_height(self.styles.get_rules(), width))

    def action_at(self, x: int, y: int, button: int) -> Action | None:
        return self._actions.get(y)

    def on_resize(self) -> None:
        self.show()

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        if action := self.action_at(offset.x, offset.y, event.button):
            self.post_message(self.Clicked(action))


def _joined(lines: Lines) -> Content:
    return Content("\n").join([row.content if isinstance(row, Row) else row for row in lines])
