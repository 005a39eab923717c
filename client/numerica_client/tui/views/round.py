"""What playing, calling and watching have in common: a round goes on, and I may be its leader or host."""

from collections.abc import Iterable

from textual.containers import Vertical

from numerica_client.tui.keys import Key
from numerica_client.tui.leading import Leading
from numerica_client.tui.panels.call import box, called, clock
from numerica_client.tui.panels.players import players
from numerica_client.tui.panels.talk import talk
from numerica_client.tui.views.view import View
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Panel
from numerica_client.wording import still_thinking


class RoundView(View):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.leading = Leading(visit)

    @property
    def is_asking(self) -> bool:
        return self.leading.is_typing

    def own_keys(self) -> Iterable[Key]:
        raise NotImplementedError

    def keys(self) -> Iterable[Key]:
        if not self.leading.is_typing:
            yield from self.own_keys()
        yield from self.leading.keys()

    def guidance(self) -> str:
        table = self.table
        if leading := self.leading.guidance():
            return leading
        if table.room.paused:
            return "Paused. Press p to go on." if table.is_host else f"Paused by {table.room.host.name}."
        if thinking := still_thinking(table):
            return f"Waiting for {thinking}."
        if table.room.calling != "auto" and table.room.leader and not table.draws and not table.is_last_call:
            return f"Waiting for {table.room.leader.name} to draw."
        return "That was the last call." if table.is_last_call else "…"

    def call_side(self, *more: Panel) -> Vertical:
        return Vertical(self.panel(called), self.panel(clock), self.panel(box), *more, id="call-side")

    def people_side(self) -> Vertical:
        return Vertical(self.panel(players), self.panel(talk), id="people-side")
