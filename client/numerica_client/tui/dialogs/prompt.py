"""A question with a typed answer. A refused answer stays, to be mended."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.widgets import Input, Static

from numerica_client.tui.dialogs.dialog import Dialog
from numerica_client.tui.drawing.ink import line
from numerica_protocol.errors import NumericaError


class Prompt(Dialog):
    AUTO_FOCUS = "Input"
    outlasts_round = True

    def __init__(
        self,
        title: str,
        text: str,
        accept: Callable[[str], Awaitable[object]],
        then: Callable[[], object] | None = None,
    ) -> None:
        """`accept` raises a NumericaError to refuse. `then` runs once the prompt has closed."""
        super().__init__(title, text)
        self._accept, self._then = accept, then

    def body(self) -> ComposeResult:
        yield Input(select_on_focus=False)
        yield Static(classes="refusal")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if all(worker.node is not self or worker.is_finished for worker in self.workers):
            self.run_worker(self._submit(event.value.strip()))

    async def _submit(self, answer: str) -> None:
        try:
            await self._accept(answer)
        except NumericaError as error:
            self.query_one(".refusal", Static).update(line(f"! {error}"))
            return
        self.action_close()
        if self._then:
            self._then()
