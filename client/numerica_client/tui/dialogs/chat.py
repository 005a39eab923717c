"""All that was said, and a line to add to it."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from numerica_client.tui.dialogs.prompt import Prompt
from numerica_client.tui.panels.talk import talk_line
from numerica_client.tui.visit import Visit
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire import commands as c


def can_chat(visit: Visit) -> bool:
    return visit.room_info.invite is not None and visit.table.room.settings.chat


def open_chat(visit: Visit) -> None:
    if not visit.table.room.settings.chat:
        raise NumericaError("The host has turned chat off.")
    visit.app.push_screen(Chat(visit))


class Chat(Prompt):
    BINDINGS = [("up,pageup", "leaf(-1)"), ("down,pagedown", "leaf(1)")]  # noqa: RUF012

    def __init__(self, visit: Visit) -> None:
        super().__init__("Chat", "", self._say)
        self._visit = visit
        self.field.value = visit.chat_draft
        self._said = Static(self._history())
        self._scroll = VerticalScroll(self._said, can_focus=False)

    def body(self) -> ComposeResult:
        yield self._scroll
        yield from super().body()

    def on_mount(self) -> None:
        self._scroll.anchor()
        self.field.cursor_position = len(self.field.value)

    def action_close(self) -> None:
        self._visit.chat_draft = self.field.value
        super().action_close()

    def clicked_beside(self) -> None:
        self.action_close()

    def accepted(self, typed: str) -> None:
        """What was typed or pasted while the line was on its way stays, as the next line."""
        self.field.value = self._visit.chat_draft = self.field.value.removeprefix(typed).lstrip()
        if not self.field.value:
            super().accepted(typed)

    def show(self) -> None:
        super().show()
        if (history := self._history()) != self._said.content:
            self._said.update(history)

    def action_leaf(self, direction: int) -> None:
        self._scroll.scroll_relative(y=direction * max(1, self._scroll.size.height - 1), animate=False)

    def _history(self) -> Content:
        return Content("\n").join([talk_line(item) for item in self._visit.talk])

    async def _say(self, text: str) -> None:
        if text:
            await self._visit.connection.ask(c.Chat(text=text))
