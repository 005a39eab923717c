"""The room's settings: how each reads, and how the host changes it."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from numerica_client.table.table import Table
from numerica_client.tui.dialogs.menu import Choice, Menu
from numerica_client.tui.drawing.ink import QUIET, line
from numerica_client.tui.menus.figures import Bounds, ask_for_figure
from numerica_client.tui.visit import Visit
from numerica_protocol.deals import LAST_DEAL
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.settings import MOST_ROUNDS, Settings


class Setting(NamedTuple):
    field: str
    title: str
    meaning: str
    named: dict[Any, str]
    """The values that are offered by name."""
    bounds: Bounds | None = None
    """Of a value that is typed."""
    unit: str = ""

    def words(self, value: object) -> str:
        return self.named.get(value) or f"{value:g}{self.unit}"


_SWITCH = {True: "on", False: "off"}
_CALLING = {"auto": "automatic", "leader": "the leader draws", "box": "from a real box"}
_PARTNERS = {"off": "none", "host": "the host picks teams", "players": "players pick teams"}
SETTINGS = (
    Setting("game", "Game", "", {"numerica": "Numerica", "calculation": "Calculation"}),
    Setting("rounds", "Rounds", "Rounds in a match", {1: "1", 3: "3", 5: "5", "each": "one each"}, (1, MOST_ROUNDS)),
    Setting("calling", "Calling", "", _CALLING),
    Setting("clock", "Clock", "Seconds for a call", {None: "none", 10: "10 s", 20: "20 s", 60: "60 s"}, (1, 600), " s"),
    Setting("partners", "Partners", "", _PARTNERS),
    Setting("hints", "Hints", "", _SWITCH),
    Setting("chat", "Chat", "", _SWITCH),
    Setting("beat", "Beat", "Seconds from the last placing to an automatic call", {}, (0, 10), " s"),
    Setting("wait", "Wait", "Seconds to wait for a player who has dropped out", {}, (1, 3600), " s"),
    Setting(
        "count_absent",
        "If absent",
        "Whether a round counts for somebody who had more than half of its counters placed for them.",
        {False: "round does not count", True: "round still counts"},
    ),
    Setting(
        "keep_host",
        "Host away",
        "Whether somebody else can run the room while the host is away. The host gets the role back on return.",
        {False: "a guest stands in", True: "nobody stands in"},
    ),
)


def open_settings(visit: Visit) -> None:
    text = "" if visit.table.is_host else f"Only the host, {visit.table.room.host.name}, can change them."
    visit.app.push_screen(Menu("Settings", partial(setting_choices, visit), text))


def setting_choices(visit: Visit) -> Iterable[Choice]:
    table = visit.table
    values = table.room.settings.model_dump() | {"calling": table.room.calling}
    rows = [(one.title, one.words(values[one.field]), partial(_edit, visit, one)) for one in SETTINGS]
    # Not last, since a short lobby cuts the list off.
    rows.insert(2, ("Deal", _deal_in_words(table), partial(_edit_deal, visit)))
    for title, words, edit in rows:
        yield Choice(line((f"{title:<10}", QUIET), words), edit if table.is_host else lambda: None, stays=True)


def _configure(**values: Any) -> c.Configure:
    return c.Configure(settings=Settings(**values))


def _edit(visit: Visit, setting: Setting) -> None:
    def to(value: object) -> c.Configure:
        return _configure(**{setting.field: value})

    now = getattr(visit.table.room.settings, setting.field)
    choices = [Choice(words, partial(visit.ask, to(value))) for value, words in setting.named.items()]
    if setting.bounds:
        typed = partial(ask_for_figure, visit, setting.title, setting.meaning, setting.bounds, to, not setting.unit)
        choices.append(Choice("another number…", typed))
    first = list(setting.named).index(now) if now in setting.named else len(choices) - 1
    if len(choices) <= 2 and not (setting.meaning and setting.named):
        choices[first - 1].action()  # With just one other choice, there is nothing to ask.
    else:
        visit.app.push_screen(Menu(setting.title, lambda: choices, setting.meaning, first))


def _deal_in_words(table: Table) -> str:
    settings = table.room.settings
    if settings.deal is not None:
        return f"number {settings.deal}"
    if settings.daily:
        return "the daily deal"
    return {"given": "from a file", "box": "as drawn"}.get(table.room.dealing, "shuffled")


def _edit_deal(visit: Visit) -> None:
    def to(deal: float | None, daily: bool = False) -> c.Configure:
        return _configure(deal=deal, daily=daily, order=None)

    numbered = partial(ask_for_figure, visit, "Deal", "The deal's number", (0, LAST_DEAL), to, whole=True)
    choices = [
        Choice("shuffled", partial(visit.ask, to(None))),
        Choice("the daily deal", partial(visit.ask, to(None, daily=True))),
        Choice("a numbered deal…", numbered),
    ]
    visit.app.push_screen(Menu("Deal", lambda: choices, "Anybody can look up a daily or numbered deal."))
