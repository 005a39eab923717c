"""The question before something that cannot be undone."""

from typing import NamedTuple

from numerica_client.tui.widgets.keys import Action
from numerica_client.tui.widgets.menu import Choice, Menu


class Question(NamedTuple):
    title: str
    text: str
    """What will happen."""
    yes: str
    no: str = "No"


class Confirm(Menu):
    """The cursor starts on the safe answer, so no number of presses of Enter alone says yes."""

    foot = "y yes · n or Esc no"

    def __init__(self, question: Question, action: Action, outlasts_round: bool = False) -> None:
        choices = [Choice(question.no, lambda: None), Choice(question.yes, action)]
        super().__init__(question.title, lambda: choices, question.text)
        self.outlasts_round = outlasts_round

    def press(self, name: str) -> bool:
        if name not in ("n", "y"):
            return super().press(name)
        self.choose(int(name == "y"))
        return True
