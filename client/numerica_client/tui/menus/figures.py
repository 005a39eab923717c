"""Asking for a number within bounds."""

from collections.abc import Callable

from numerica_client.tui.dialogs.prompt import Prompt
from numerica_client.tui.visit import Visit
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire.commands import SeatCommand

Bounds = tuple[int, int]


def ask_for_figure(
    visit: Visit, title: str, text: str, bounds: Bounds, command: Callable[[float], SeatCommand], whole: bool = False
) -> None:
    async def accept(answer: str) -> None:
        await visit.connection.ask(command(read_figure(answer, bounds, whole)))

    visit.app.push_screen(Prompt(title, f"{text}: {bounds[0]} to {bounds[1]}.", accept))


def read_figure(text: str, bounds: Bounds, whole: bool) -> float:
    least, most = bounds
    try:
        figure = int(text) if whole else float(text.replace(",", "."))
    except ValueError:
        figure = None
    if figure is None or not least <= figure <= most:
        raise NumericaError(f"Type a {'whole ' * whole}number from {least} to {most}.")
    return figure
