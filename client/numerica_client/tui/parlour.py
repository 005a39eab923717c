"""The look that every screen shares: ivory counters on green baize, in a frame of wood and brass."""

import asyncio
import os
import sys
from dataclasses import replace
from typing import TypeVar

from rich.console import RenderableType
from textual.driver import Driver
from textual.theme import Theme

from numerica_client.tui.input.guarded_app import Clock, GuardedApp
from numerica_protocol.errors import NumericaError

Result = TypeVar("Result")

BAIZE = Theme(
    name="baize",
    primary="#e9bd5a",
    error="#ffa48f",
    success="#a5e59b",
    foreground="#f6efdc",
    background="#0e4434",
    surface="#0a2e24",
    panel="#2b1d12",
    text_alpha=1,
    variables={
        "quiet": "#a3c4b0",
        "chalk": "#5b9479",
        "ivory": "#f6efdc",
        "bone": "#d9cba6",
        "tan": "#c4b388",
        "numeral": "#9c1c17",
        "ebony": "#2b1d12",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-background": "#14604a",
        "input-selection-background": "#5b9479",
        "scrollbar": "#5b9479",
        "scrollbar-background": "#0a2e24",
    },
)
SIXTEEN_COLOURS = replace(
    BAIZE,
    name="sixteen-colours",
    error="#ff5555",
    success="#55ff55",
    background="#000000",
    surface="#000000",
    panel="#000000",
    variables=BAIZE.variables | {"chalk": "#00aa00", "block-cursor-background": "#0000aa"},
)
"""The nearest of 16 colours to the baize is also the nearest to the lines on it."""


class Parlour(GuardedApp[Result]):
    CSS_PATH = "style.tcss"
    TITLE = "Numerica"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # A quick second click on a column is a move.
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (78, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012

    def __init__(self, clock: Clock | None = None) -> None:
        # Without ansi_color, Textual answers NO_COLOR with greys, which are colours too.
        super().__init__(clock, ansi_color=True if "NO_COLOR" in os.environ else None)
        theme = SIXTEEN_COLOURS if self.console.color_system in ("standard", "windows") else BAIZE
        self.register_theme(theme)
        self.theme = theme.name
        self._has_crashed = False

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from numerica_client.tui.terminal.driver import TolerantDriver

        return TolerantDriver

    def panic(self, *renderables: RenderableType) -> None:
        # Textual sets no return code when its input thread fails.
        self._has_crashed = True
        super().panic(*renderables)

    async def run_to_end(self) -> Result | None:
        """Like run_async, but a cancellation gives the terminal back first, and a crash is no quiet exit."""
        running = asyncio.create_task(self.run_async())
        # Textual makes the loop's tasks start eagerly, but a room's server may share this loop.
        loop = asyncio.get_running_loop()
        loop.call_soon(loop.set_task_factory, loop.get_task_factory())
        try:
            result = await asyncio.shield(running)
        except asyncio.CancelledError:
            self.exit()
            await running
            raise
        if self.return_code or self._has_crashed:
            raise NumericaError("The full-screen app failed. Try --plain for line mode.")
        return result
