"""The keys of whoever leads or hosts a round, with or without a board of their own."""

from collections.abc import Iterable
from functools import partial

from numerica_client.tui.keys import Key
from numerica_client.tui.menus.entries import enter_next
from numerica_client.tui.visit import Visit
from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import NUMBERS, read_number
from numerica_protocol.wire import commands as c

BOX_SIGNS = "0123456789ajqk"


class Leading:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._table = visit, visit.table
        self._typed: str | None = None

    @property
    def is_typing(self) -> bool:
        """Whether digits are a number from the box, and not moves."""
        return self._typed is not None and self._from_box

    @property
    def _from_box(self) -> bool:
        return self._table.draws and self._table.room.calling == "box"

    def keys(self) -> Iterable[Key]:
        visit, table = self._visit, self._table
        if self.is_typing:
            yield from self._signs()
            yield Key("enter space", "Call it", self._call_typed)
            yield Key("backspace", "", self._erase, repeats=True)
            yield Key("escape", "Cancel", self._stop_typing)
            for number in NUMBERS:
                yield Key("", "", partial(self._call, number), table.in_box[number] > 0, table.rules.label(number))
            return
        if table.draws:
            yield Key("d enter", "Draw", self._draw, table.can_draw)
        if (table.is_host or table.is_leader) and not table.room.solo:
            yield Key("g", "Go on", self._go_on, table.can_go_on and not table.ready)
        if (table.is_host or table.is_leader) and table.room.calling == "box":
            yield Key("b", "Take back", self._take_back, table.can_take_back)
        if table.can_enter and table.room.to_enter:
            yield Key("n", "Top numbers", lambda: enter_next(visit))
        if table.is_host:
            label = "Resume" if table.room.paused else "Pause" * (table.room.settings.clock is not None)
            yield Key("p", label, lambda: visit.ask(c.Pause(paused=not table.room.paused)), spare=True)

    def boardless_keys(self) -> Iterable[Key]:
        """With no board to claim them, digits begin a number at once, and the space bar draws."""
        if self._from_box:
            yield from self._signs()
        elif self._table.draws:
            yield Key("space", "", self._draw)

    def guidance(self) -> str:
        """Empty when the round is not waiting for me."""
        if self.is_typing:
            return f"Number drawn (1 to 13, or A, J, Q, K), then Enter: {self._typed}█"
        if not self._table.can_draw:
            return ""
        placed = "Everybody has placed. " if self._table.call else ""
        if not self._from_box:
            return f"{placed}Press d to draw."
        return f"{placed}Draw a counter, {'press d ' * bool(self._table.board)}and type its number."

    def _signs(self) -> Iterable[Key]:
        return (Key(sign, "", partial(self._type, sign), repeats=True) for sign in BOX_SIGNS)

    def _draw(self) -> None:
        if self._from_box:
            self._typed = ""
        else:
            self._visit.ask(c.Draw())

    def _type(self, sign: str) -> None:
        self._typed = ((self._typed or "") + sign.upper())[:3]

    def _erase(self) -> None:
        self._typed = (self._typed or "")[:-1]

    def _stop_typing(self) -> None:
        self._typed = None

    def _call_typed(self) -> None:
        typed, self._typed = self._typed, ""
        if (number := read_number(typed or "")) is None:
            raise NumericaError(f"There is no counter {typed}." if typed else "Type the number first.")
        self._call(number)

    def _call(self, number: int) -> None:
        self._typed = None
        self._visit.ask(c.Draw(number=number))

    def _go_on(self) -> None:
        self._check_seen()
        self._visit.ask(c.GoOn(call=self._visit.open_call or 0))

    def _take_back(self) -> None:
        self._check_seen()
        self._visit.ask(c.TakeBack(call=self._visit.open_call or 0))

    def _check_seen(self) -> None:
        """These keys act on everybody's board, so they must be meant for the call that is open."""
        if not self._visit.guard.was_seen(self._visit.open_call):
            raise NumericaError("That came too soon after the call changed. Press it again if you mean it.")
