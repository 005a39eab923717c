"""A list of names beside a board, with the one whose board it is pointed at."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Size

from numerica_client.tui.drawing.text import HEADING, heading, short_name, spread
from numerica_client.tui.widgets.panel import Lines, Row


def name_list(scores: Sequence[tuple[str, int]], chosen: int, choose: Callable[[int], None], size: Size) -> Lines:
    room = max(1, size.height - 1)
    first = max(0, min(chosen - room // 2, len(scores) - room))
    yield heading("Players", size.width)
    for place, (name, score) in enumerate(scores[first : first + room], first):
        sign, style = ("►", HEADING) if place == chosen else (" ", "")
        yield Row(
            spread((f"{sign} {short_name(name, size.width - 5)}", style), str(score), size.width),
            partial(choose, place),
        )
