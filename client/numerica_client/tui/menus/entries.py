"""The top numbers of a board that is played with a real set."""

import re
import unicodedata

from numerica_client.confirmations import entry_sum
from numerica_client.tui.dialogs.confirm import Question
from numerica_client.tui.dialogs.prompt import Prompt
from numerica_client.tui.visit import Visit
from numerica_protocol.board import STACKS
from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import read_number
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.rows import Named


def enter_next(visit: Visit) -> None:
    """Ask for one board after another."""
    if waiting := visit.table.room.to_enter:
        ask_for_tops(visit, waiting[0])


def ask_for_tops(visit: Visit, seat: Named, tallied_round: int | None = None) -> None:
    """With a round, this is a correction."""

    def show_sum(answer: str) -> Question:
        text = entry_sum(visit.table.rules, seat.name, read_tops(answer))
        return Question("Is that right?", text, "Enter this score", "Change the numbers")

    async def enter(answer: str) -> None:
        await visit.connection.ask(c.Enter(seat=seat.seat, tops=read_tops(answer), round=tallied_round))

    title = f"Top numbers of round {tallied_round}" if tallied_round else "Top numbers"
    text = f"The top number of each of {seat.name}'s stacks, in order, with 0 for an empty one: 13 9 4 0"
    visit.app.push_screen(Prompt(title, text, enter, then=lambda: enter_next(visit), check=show_sum))


def read_tops(text: str) -> list[int]:
    words = re.findall(r"[^\s,;+]+", unicodedata.normalize("NFKC", text))
    if len(words) != len(STACKS):
        raise NumericaError(f"There are four stacks, so four numbers are needed, not {len(words)}.")
    tops = []
    for word in words:
        if (top := 0 if word == "0" else read_number(word)) is None:
            raise NumericaError(f'"{word}" is not on a counter. They are 1 to 13, or A, J, Q and K.')
        tops.append(top)
    return tops
