"""A room's settings, as they are read out and as they are typed."""

from typing import Any

from pydantic import ValidationError

from numerica_client.plain.context import BadLine
from numerica_client.table.table import Table
from numerica_protocol.deal_file import read_order
from numerica_protocol.deals import LAST_DEAL
from numerica_protocol.rules import RULE_SETS, rules_of
from numerica_protocol.text import listed
from numerica_protocol.wire.settings import MOST_ROUNDS, Settings

CHOICES = {
    "game": " or ".join(RULE_SETS),
    "rounds": f"1 to {MOST_ROUNDS}, or each",
    "calling": "auto, leader or box",
    "clock": "1 to 600 seconds a call, or off",
    "beat": "0 to 10 seconds before an automatic call",
    "wait": "1 to 3600 seconds for a player who dropped out",
    "partners": "off, or who picks the teams: host or players",
    "chat": "on or off",
    "hints": "on or off",
    "count_absent": "on or off: whether a round counts for somebody who had most of its counters placed for them",
    "keep_host": "on or off: whether you stay the host however long you are away",
    "deal": f"shuffled, daily, a number up to {LAST_DEAL}, or a whole order: 7 12 1 and so on",
}
_SWITCH = {"on": True, "yes": True, "off": False, "no": False}
_SHUFFLED: dict[str, Any] = {"deal": None, "daily": False, "order": None}


def current_settings(table: Table) -> dict[str, str]:
    """Spelled as they are typed."""
    settings = table.room.settings
    deal = "a given order" if table.room.dealing == "given" else "daily" if settings.daily else "shuffled"
    spelled = {name: _spelled(getattr(settings, name)) for name in CHOICES}
    return spelled | {"deal": deal} if settings.deal is None else spelled


def _spelled(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def settings_line(table: Table) -> str:
    settings = ", ".join(f"{name} {value}" for name, value in current_settings(table).items())
    return f"Settings: {settings}." + " The room is locked." * table.room.locked


def read_setting(table: Table, name: str, typed: str) -> Settings:
    if name not in CHOICES:
        raise BadLine(f"The settings are {listed(list(CHOICES))}.")
    try:
        return Settings(**(_dealing(table, typed) if name == "deal" else {name: _value(name, typed)}))
    except ValidationError:
        raise BadLine(f"Type set {name}, and then {CHOICES[name]}.") from None


def _value(name: str, typed: str) -> Any:
    if name in ("chat", "hints", "count_absent", "keep_host"):
        return _SWITCH.get(typed, typed)
    if name == "clock" and typed in ("off", "none"):
        return None
    try:
        return int(typed) if typed.isdecimal() else float(typed.removesuffix("s"))
    except ValueError:
        return typed


def _dealing(table: Table, typed: str) -> dict[str, Any]:
    if len(typed) > table.rules.calls:
        return _SHUFFLED | {"order": read_order(typed.encode(), rules_of(table.room.settings.game))}
    if typed in ("shuffled", "off"):
        return _SHUFFLED
    return _SHUFFLED | ({"daily": True} if typed == "daily" else {"deal": _value("deal", typed)})
