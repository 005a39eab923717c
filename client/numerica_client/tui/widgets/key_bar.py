"""The keys of the moment, each of them also a button. Spare ones give way if that saves a second row."""

from collections.abc import Callable, Iterable

from textual.content import Content
from textual.geometry import Region, Size

from numerica_client.tui.drawing.text import BLANK, HEADING, line
from numerica_client.tui.widgets.keys import Action, Key
from numerica_client.tui.widgets.panel import Panel

GAP = "  "
FAINT = "$foreground 50%"


class KeyBar(Panel):
    def __init__(self, keys: Callable[[], Iterable[Key]]) -> None:
        super().__init__(self._lines, "keys")
        self._keys = keys
        self._buttons: dict[Region, Action] = {}

    def _lines(self, size: Size) -> list[Content]:
        self._buttons, rows = {}, [BLANK]
        for key in _worth_showing([key for key in self._keys() if key.label or key.caption], size.width):
            button = _button(key)
            if rows[-1] and rows[-1].cell_length + button.cell_length > size.width:
                rows.append(BLANK)
            self._buttons[Region(rows[-1].cell_length, len(rows) - 1, button.cell_length, 1)] = key.action
            rows[-1] = line(rows[-1], button, GAP)
        return [row.rstrip() for row in rows]

    def action_at(self, x: int, y: int, button: int) -> Action | None:
        return next((action for region, action in self._buttons.items() if region.contains(x, y)), None)


def _button(key: Key) -> Content:
    name_style, label_style = (HEADING, "") if key.ready else (FAINT, FAINT)
    return line((key.shown_as, name_style), (f" {key.label}".rstrip(), label_style))


def _worth_showing(keys: list[Key], width: int) -> list[Key]:
    kept, spares = list(keys), [key for key in keys if key.spare]
    while Content(GAP).join([_button(key) for key in kept]).cell_length > width:
        if not spares:
            return keys
        kept.remove(spares.pop())
    return kept
