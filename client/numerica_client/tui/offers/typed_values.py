"""Reading what was typed for an input of any kind."""

import re
import unicodedata

from numerica_protocol.board import STACKS
from numerica_protocol.errors import NumericaError
from numerica_protocol.inputs import read_value, takes
from numerica_protocol.rules import RuleSet, read_number
from numerica_protocol.wire.offers import Input

LETTERS = "ATJQK"


def how_to_type(rules: RuleSet, asked: Input) -> str:
    if asked.kind == "tops":
        example = [each[-1 - stack * len(each) // len(STACKS)] for stack, each in enumerate(rules.sequences)]
        return f"For example: {' '.join(map(rules.label, example))}"
    if asked.kind == "text":
        return ""
    return f"Type {rules.typed_as(LETTERS) if asked.kind == 'counter' else takes(asked)}."


def read_typed(rules: RuleSet, asked: Input, typed: str) -> object:
    if asked.kind == "text":
        return typed
    if asked.kind == "choice":
        return read_value(asked, typed)
    return read_tops(rules, typed) if asked.kind == "tops" else read_counter(rules, typed)


def read_counter(rules: RuleSet, typed: str) -> int:
    if (number := read_number(typed)) is None or number not in rules.numbers:
        raise NumericaError(f"There is no counter {typed}. " * bool(typed) + f"Type {rules.typed_as(LETTERS)}.")
    return number


def read_tops(rules: RuleSet, typed: str) -> list[int]:
    words = re.findall(r"[^\s,;+]+", unicodedata.normalize("NFKC", typed))
    if len(words) != len(STACKS):
        raise NumericaError(f"There are four stacks, so four numbers are needed, not {len(words)}.")
    return [0 if word == "0" else read_counter(rules, word) for word in words]
