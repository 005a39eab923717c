"""Chat and the room's news: the latest beside the board, and all of it in a dialog with a line to type in."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from numerica_client.tui.drawing.text import QUIET, STRONG, heading, line
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.prompt import Prompt
from numerica_protocol.wire.messages import Notice, Said
from numerica_protocol.wire.offers import Offer

CHAT_OFF = "The host has turned chat off."


def chat_line(item: Said | Notice) -> Content:
    return line((f"{item.name}: ", STRONG), item.text) if isinstance(item, Said) else line((item.text, QUIET))


def chat_log(session: Session, size: Size) -> list[Content]:
    room = size.height - 1
    if not session.chat_log or room < 1:
        return []
    rows: list[Content] = []
    for item in reversed(session.chat_log):
        wrapped = chat_line(item).wrap(max(2, size.width))
        if rows and len(rows) + len(wrapped) > room:
            break
        rows = wrapped + rows
    return [heading("Chat and news", size.width), *rows[:room]]


def open_chat(session: Session, offer: Offer) -> None:
    session.show(Chat(session, offer), lambda: "" if session.table.offer("chat") else CHAT_OFF)


class Chat(Prompt):
    BINDINGS = [("up,pageup", "scroll_page(-1)"), ("down,pagedown", "scroll_page(1)")]  # noqa: RUF012

    def __init__(self, session: Session, offer: Offer) -> None:
        super().__init__(offer.label, "", self._say)
        self._session, self._offer = session, offer
        self.field.value = session.chat_draft
        self._said = Static(self._history())
        self._scroll = VerticalScroll(self._said, can_focus=False)

    def body(self) -> ComposeResult:
        yield self._scroll
        yield from super().body()

    def on_mount(self) -> None:
        self._scroll.anchor()
        self.field.cursor_position = len(self.field.value)

    def action_close(self) -> None:
        self._session.chat_draft = self.field.value
        super().action_close()

    def clicked_beside(self) -> None:
        self.action_close()

    def accepted(self, typed: str) -> None:
        """What was typed or pasted while the line was on its way stays, as the next line."""
        self.field.value = self._session.chat_draft = self.field.value.removeprefix(typed).lstrip()
        if not self.field.value:
            super().accepted(typed)

    def show(self) -> None:
        super().show()
        if (history := self._history()) != self._said.content:
            self._said.update(history)

    def action_scroll_page(self, direction: int) -> None:
        self._scroll.scroll_relative(y=direction * max(1, self._scroll.size.height - 1), animate=False)

    def _history(self) -> Content:
        return Content("\n").join([chat_line(item) for item in self._session.chat_log])

    async def _say(self, text: str) -> None:
        if text:
            await self._session.connection.perform(self._offer, text=text)
