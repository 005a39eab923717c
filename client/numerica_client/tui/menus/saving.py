"""Saving a match in a file."""

from typing import Literal

from numerica_client.saved.exports import save_export
from numerica_client.tui.dialogs.menu import Choice, Menu
from numerica_client.tui.visit import Visit


def open_save_menu(visit: Visit) -> None:
    async def save(kind: Literal["record", "csv"]) -> None:
        visit.say(f"Saved as {await save_export(visit.connection, kind)}")

    choices = [
        Choice("The record, for numerica replay and numerica verify", lambda: visit.do(lambda: save("record"))),
        Choice("The tally, for a spreadsheet (CSV)", lambda: visit.do(lambda: save("csv"))),
    ]
    visit.app.push_screen(Menu("Save in the current folder", lambda: choices))
