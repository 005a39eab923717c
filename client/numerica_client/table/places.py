"""My places in line for the expert."""

from numerica_protocol.board import Board
from numerica_protocol.wire import messages as m

_ANSWERS: dict[type, str] = {m.Hint: "hint", m.Reviewed: "review", m.Solved: "solve"}


class Places:
    def __init__(self) -> None:
        self._told: dict[str | None, tuple[int, Board | None]] = {}

    def of(self, question: str, board: Board | None) -> int | None:
        """A place holds for the board that I had when it was told."""
        place, told_at = self._told.get(question, (None, None))
        return place if told_at == board else None

    def follow(self, message: m.Message, board: Board | None) -> None:
        if isinstance(message, m.InLine):
            self._told[message.about] = message.place, board
        elif isinstance(message, m.Welcome | m.Round):
            self._told.clear()
        else:
            self._told.pop(message.about if isinstance(message, m.Error) else _ANSWERS.get(type(message)), None)
