"""A room's settings, as they are read out and as they are typed."""

from numerica_client.plain.context import BadLine, Context
from numerica_client.table.table import Table
from numerica_protocol.files.deal_file import read_order
from numerica_protocol.inputs import BadValue, read_value, shown, spelled, takes
from numerica_protocol.rules import rules_of
from numerica_protocol.text import listed
from numerica_protocol.wire.offers import Input
from numerica_protocol.wire.settings import Settings

_SHUFFLED: dict[str, object] = {"deal": None, "daily": False, "order": None}


def current_settings(context: Context) -> list[str]:
    """A person hears each setting's label. A script gets its name and value as they are typed."""
    table = context.table
    if context.console.interactive:
        return [f"{asked.label}: {_value(table, asked, in_words=True)}" for asked in _inputs(table)]
    return [f"{asked.name} {_value(table, asked)}" for asked in _inputs(table)]


def settings_line(context: Context) -> str:
    return (
        f"Settings: {joined(context, current_settings(context))}." + " The room is locked." * context.table.room.locked
    )


def joined(context: Context, settings: list[str]) -> str:
    return ("; " if context.console.interactive else ", ").join(settings)


def setting_help(table: Table) -> list[str]:
    return [
        f"set {asked.name} {_value(table, asked)}: {asked.label}. {asked.help} It takes {_takes(asked)}."
        for asked in _inputs(table)
    ]


def read_setting(table: Table, name: str, typed: str) -> Settings:
    inputs = {asked.name: asked for asked in _inputs(table)}
    asked = inputs.get(name.replace("-", "_"))
    if asked is None:
        raise BadLine(f"The settings are {listed(list(inputs))}.")
    try:
        values = _dealing(table, asked, typed) if asked.name == "deal" else {asked.name: read_value(asked, typed)}
    except BadValue:
        raise BadLine(f"Type set {name}, and then {_takes(asked)}.") from None
    return Settings.model_validate(values)


def _inputs(table: Table) -> list[Input]:
    """Here `deal` also stands for the daily deal and a given order."""
    return [asked for asked in table.setting_inputs if asked.name != "daily"]


def _value(table: Table, asked: Input, in_words: bool = False) -> str:
    value = getattr(table.room.settings, asked.name, None)
    if asked.name == "deal" and value is None:
        return (
            "a given order" if table.room.dealing == "given" else "daily" if table.room.settings.daily else "shuffled"
        )
    return shown(asked, value) if in_words else spelled(value)


def _takes(asked: Input) -> str:
    if asked.name == "deal" and asked.range:
        return f"shuffled, daily, a number up to {asked.range.most}, or a whole order: 7 12 1 and so on"
    return takes(asked)


def _dealing(table: Table, asked: Input, typed: str) -> dict[str, object]:
    if len(typed) > table.rules.calls:
        return _SHUFFLED | {"order": read_order(typed.encode(), rules_of(table.room.settings.game))}
    return _SHUFFLED | ({"daily": True} if typed == "daily" else {"deal": read_value(asked, typed)})
