"""What the server offers a seat, in a form that a front end can draw without knowing what it means."""

from typing import Literal

from pydantic import Field

from numerica_protocol.wire.parts import Model, Text

Scalar = bool | int | float | Text | None
Value = Scalar | dict[Text, Scalar]


class Choice(Model):
    value: Value
    label: Text
    help: Text = ""


class Range(Model):
    least: int
    most: int
    whole: bool
    unit: Text = ""
    """To show after the number, such as "s"."""


class Input(Model):
    """A value to ask a person for: a setting, or a field of a command."""

    name: Text
    label: Text
    help: Text = ""
    kind: Literal["choice", "text", "counter", "tops"] = "choice"
    """One of `choices` or a number in `range`; a line of text; a number in the box; the top number of each stack."""
    choices: list[Choice] = Field(default_factory=list)
    range: Range | None = None


class Offer(Model):
    """Something that I may do now. To do it, send `command` with the open `call`, the `seat` and what it `asks`."""

    action: Text
    """Its name, by which a front end can give it a look of its own."""
    label: Text
    command: dict[Text, Scalar]
    seats: list[int] | None = None
    """The listed seats, apart from mine, that it may be done to. Null if it is done to no seat."""
    me: bool = False
    """Whether it may be done to my own seat."""
    asks: list[Input] = Field(default_factory=list)
    confirm: Text | None = None
    """To ask first. {name} stands for the seat's name, and the name of an input in braces for the chosen label."""
    settings: list[Text] | None = None
    """With `configure`: the settings that can change now."""
