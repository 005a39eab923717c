"""Showing and changing the settings that the server declares, one by one or with a ready choice."""

from collections.abc import Iterable
from functools import partial

from numerica_client.table.table import Table
from numerica_client.tui.drawing.text import QUIET, fit, line
from numerica_client.tui.offers.form import Form, Values
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.menu import Choice, Menu
from numerica_protocol.inputs import shown
from numerica_protocol.wire.offers import Input, Offer, Value

_OTHER_SOURCES = {"given": "a given order", "daily": "today's", "box": "as drawn"}


def open_settings(session: Session) -> None:
    text = f"Only the host, {session.table.room.host.name}, can change them." * (not session.table.offer("configure"))
    session.app.push_screen(Menu("Settings", partial(setting_choices, session), text))


def setting_choices(session: Session) -> Iterable[Choice]:
    table = session.table
    inputs, offer = table.setting_inputs, table.offer("configure")
    width = max((line(asked.label).cell_length + 2 for asked in inputs), default=0)
    for asked in inputs:
        is_fixed = offer is not None and asked.name not in (offer.settings or ())
        row = line(fit((asked.label, QUIET), width), _in_words(table, asked), (" (fixed for now)" * is_fixed, QUIET))
        change = SettingForm(session, offer, asked).open if offer and not is_fixed else lambda: None
        yield Choice(row, change, stays=True, help=asked.help)


def is_in_force(table: Table, preset: Value) -> bool:
    return isinstance(preset, dict) and preset.items() <= dict(table.room.settings).items()


def _in_words(table: Table, asked: Input) -> str:
    # The room can overrule these two: a caller always draws, and other sources of numbers replace the deal.
    if asked.name == "calling":
        return shown(asked, table.room.calling)
    if asked.name == "deal" and (source := _OTHER_SOURCES.get(table.room.dealing)):
        return source
    return shown(asked, getattr(table.room.settings, asked.name, "?"))


class SettingForm(Form):
    def __init__(self, session: Session, offer: Offer, asked: Input) -> None:
        super().__init__(session, offer)
        self._asked, self.title = asked, asked.label

    def current(self) -> Offer | None:
        offer = super().current()
        return offer if offer and self._asked.name in (offer.settings or ()) else None

    def inputs(self) -> list[Input]:
        return [self._asked]

    def first_choice(self, asked: Input) -> int:
        now = getattr(self.session.table.room.settings, asked.name, None)
        values = [choice.value for choice in asked.choices]
        return values.index(now) if now in values else len(values) * bool(asked.range)

    def open(self) -> None:
        """A switch is flipped at once, since there is nothing to ask."""
        now = getattr(self.session.table.room.settings, self._asked.name, None)
        self.go_on({self._asked.name: not now} if isinstance(now, bool) else {})

    async def send(self, values: Values) -> None:
        await super().send({"settings": values})


class PresetForm(Form):
    def first_choice(self, asked: Input) -> int:
        in_force = [is_in_force(self.session.table, choice.value) for choice in asked.choices]
        return in_force.index(True) if any(in_force) else 0

    async def send(self, values: Values) -> None:
        await super().send(values)
        for choice in self.inputs()[0].choices:
            if choice.value in values.values():
                self.session.say(f"{choice.label}: {choice.help}")
