"""A screen's keys. One list of them serves the keyboard, the key bar and the mouse."""

from collections.abc import Callable
from typing import NamedTuple

Action = Callable[[], object]

_CAPTIONS = {"enter": "Enter", "escape": "Esc", "question_mark": "?", "ctrl+c": "^C", "left": "←", "right": "→"}
_CAPTIONS |= {"up": "↑", "down": "↓", "backspace": "Bksp", "home": "Home", "end": "End"}


class Key(NamedTuple):
    names: str
    """Textual's names for it, between spaces. The first is shown."""
    label: str
    """With neither this nor a caption, it is left off the key bar."""
    action: Action
    ready: bool = True
    """One that is not is shown faintly. It still acts, so that a refusal can say why not."""
    caption: str = ""
    """Shown in place of its name."""
    spare: bool = False
    """Whether the menu has it too, so that a crowded key bar can do without it."""
    repeats: bool = False
    """Whether it only types or browses, so that a quick second press or a held key counts."""

    @property
    def shown_as(self) -> str:
        first = self.names.partition(" ")[0]
        return self.caption or _CAPTIONS.get(first, first)

    def answers(self, name: str) -> bool:
        return name in self.names.split()
