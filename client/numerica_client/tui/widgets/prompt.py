"""A question with a typed answer. A refused answer stays, to be mended."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, Static

from numerica_client.tui.drawing.text import line
from numerica_client.tui.input.guarded_app import QUIT_KEYS
from numerica_client.tui.widgets.confirm import Confirm, Question
from numerica_client.tui.widgets.dialog import Dialog
from numerica_protocol.errors import NumericaError


class Field(Input):
    def on_paste(self, event: events.Paste) -> None:
        # Input itself keeps only the first line.
        event.text = " ".join(filter(None, event.text.splitlines()))

    def on_key(self, event: events.Key) -> None:
        # A binding would act only after the letters that were typed behind it.
        if event.key == "enter":
            event.stop()
            self.post_message(self.Submitted(self, self.value))


class Prompt(Dialog):
    AUTO_FOCUS = "Input"
    outlasts_round = True

    def __init__(
        self,
        title: str,
        text: str,
        accept: Callable[[str], Awaitable[object]],
        then: Callable[[], object] | None = None,
        check: Callable[[str], Question | None] = lambda typed: None,
    ) -> None:
        """`check` may give a question to ask first. It and `accept` raise a NumericaError to refuse.

        `then` runs once the prompt has closed.
        """
        super().__init__(title, text)
        self._accept, self._then, self._check = accept, then, check
        self.field = Field(select_on_focus=False)
        self._refusal = Static(classes="refusal")
        self._is_sending = False
        self._stale_reason = ""

    def body(self) -> ComposeResult:
        yield self.field
        yield self._refusal

    def on_mount(self) -> None:
        self.set_focus(self.field)

    def show(self) -> None:
        """A stale prompt stays open and says so, since closing it would lose what was typed."""
        super().show()
        if not self._is_sending and (reason := self.why_stale()) != self._stale_reason:
            self._stale_reason = reason
            self._refusal.update(line(reason and f"! {reason}"))

    def lets_repeat(self, name: str) -> bool:
        return name not in ("enter", "escape", *QUIT_KEYS)

    def clicked_beside(self) -> None:
        if not self.field.value:
            self.action_close()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._is_sending or not self.is_active:
            return
        send = partial(self._send, event.value)
        try:
            question = self._check(event.value.strip())
        except NumericaError as error:
            self._refuse(error)
            return
        if question:
            confirm = Confirm(question, send, outlasts_round=True)
            confirm.why_stale = self.why_stale
            self.app.push_screen(confirm)
        else:
            send()

    def _send(self, typed: str) -> None:
        self._is_sending = True
        self.run_worker(self._submit(typed))

    async def _submit(self, typed: str) -> None:
        try:
            await self._accept(typed.strip())
        except NumericaError as error:
            self._refuse(error)
        else:
            self._refusal.update("")
            self.accepted(typed)
        finally:
            self._is_sending = False

    def accepted(self, typed: str) -> None:
        self.action_close()
        self.guarded_app.guard.screen_changed()
        if self._then:
            self._then()

    def _refuse(self, error: NumericaError) -> None:
        self._refusal.update(line(f"! {error}"))
