"""Describing a setting or a command's field as an input, and reading and showing an input's values."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RULE_SETS
from numerica_protocol.text import listed
from numerica_protocol.wire.offers import Choice, Input, Range, Value
from numerica_protocol.wire.settings import ABOUT, PublicSettings

_SWITCH = {True: "on", False: "off"}
_ALSO_TYPED = {"yes": "on", "no": "off", "none": "off"}


class BadValue(NumericaError):
    pass


@cache
def range_of(model: type[BaseModel], name: str, unit: str = "") -> Range | None:
    """The numbers that a field takes, from the bounds in its type."""
    schema = TypeAdapter(model.model_fields[name].rebuild_annotation()).json_schema()
    for part in schema.get("anyOf", [schema]):
        if "maximum" in part:
            return Range(least=part["minimum"], most=part["maximum"], whole=part["type"] == "integer", unit=unit)
    return None


def choices_of(labels: Mapping[Any, str]) -> list[Choice]:
    return [Choice(value=value, label=label) for value, label in labels.items()]


def setting_inputs() -> list[Input]:
    games = [Choice(value=game, label=rules.title, help=rules.summary) for game, rules in RULE_SETS.items()]
    return [each.model_copy(update={"choices": games}) if each.name == "game" else each for each in _declared()]


@cache
def _declared() -> list[Input]:
    return [
        Input(
            name=name,
            label=ABOUT[name].label,
            help=ABOUT[name].help,
            choices=choices_of(_SWITCH if info.annotation is bool else ABOUT[name].choices),
            range=range_of(PublicSettings, name, ABOUT[name].unit),
        )
        for name, info in PublicSettings.model_fields.items()
    ]


def shown(asked: Input, value: object) -> str:
    """A value in players' words."""
    label = next((choice.label for choice in asked.choices if choice.value == value), None)
    return label or f"{spelled(value)} {asked.range.unit if asked.range else ''}".rstrip()


def spelled(value: object) -> str:
    """A value as it is typed."""
    if value is None or isinstance(value, bool):
        return _SWITCH[bool(value)]
    return f"{value:g}" if isinstance(value, float) else str(value)


def takes(asked: Input) -> str:
    """What may be typed: "1 to 600 seconds, or off"."""
    span = asked.range
    words = [spelled(choice.value) for choice in asked.choices if not (span and isinstance(choice.value, int))]
    if span is None:
        return listed(words, "or")
    numbers = f"{span.least} to {span.most}" + " seconds" * (span.unit == "s")
    return ", or ".join([numbers, *words])


def read_value(asked: Input, typed: str) -> Value:
    """Raises BadValue unless the text is a choice's value or label, or a number in the range."""
    text = typed.strip().lower()
    for choice in asked.choices:
        if _ALSO_TYPED.get(text, text) == spelled(choice.value) or text == choice.label.lower():
            return choice.value
    if span := asked.range:
        try:
            number = int(text) if span.whole else float(text.removesuffix(span.unit).replace(",", "."))
        except ValueError:
            pass
        else:
            if span.least <= number <= span.most:
                return number
    raise BadValue(f"{asked.label} takes {takes(asked)}.")
