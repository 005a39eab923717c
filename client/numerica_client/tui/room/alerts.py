"""News for me alone that must not be missed, such as what was played for me while I was away."""

from collections.abc import Callable

READING_SECONDS = 6.0
MOST_KEPT = 2


class Alerts:
    """Only my own key or click clears one, and only once it has been on the screen long enough to be read."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._shown_at: dict[str, float | None] = {}

    @property
    def texts(self) -> list[str]:
        return list(self._shown_at)

    def add(self, text: str) -> None:
        self._shown_at.pop(text, None)
        self._shown_at = dict([*self._shown_at.items(), (text, None)][-MOST_KEPT:])

    def shown(self) -> None:
        self._shown_at = {text: self._now() if at is None else at for text, at in self._shown_at.items()}

    def clear_read(self) -> None:
        now = self._now()
        self._shown_at = {text: at for text, at in self._shown_at.items() if at is None or now - at < READING_SECONDS}
