"""Reading the files in games/, and the limits that every game must keep. docs/rules.md describes both."""

import re
import tomllib
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed

GAME_NAME = "^[a-z][a-z0-9_-]{0,29}$"
"""The name becomes part of the names of saved files."""
STACK_COUNT = 4
LARGEST_NUMBER = 13


class BadGame(NumericaError, ValueError):
    pass


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and value.isprintable()


def _is_number(value: object) -> bool:
    return type(value) is int


def _list_of(is_item: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and all(map(is_item, value))


_FIELDS: dict[str, tuple[Callable[[object], bool], str]] = {
    "title": (_is_text, "one line of text"),
    "summary": (_is_text, "one line of text"),
    "sequences": (_list_of(_list_of(_is_number)), "a list of lists of whole numbers"),
    "starters": (_is_number, "a whole number"),
    "must_stack": (_list_of(_is_number), "a list of whole numbers"),
    "letters": (lambda value: isinstance(value, bool), "true or false"),
    "text": (lambda value: bool(value) and _list_of(_is_text)(value), "a list of lines of text"),
    "yardstick": (_is_text, "one line of text"),
}
_OPTIONAL = {"yardstick"}


def shipped_files() -> dict[str, bytes]:
    """By the name of the game. Hidden files are left out, since editors and macOS make them."""
    found = (file for file in (files(__package__) / "games").iterdir() if re.fullmatch(r"[^.].*\.toml", file.name))
    return {file.name.removesuffix(".toml"): file.read_bytes() for file in found}


def read_fields(game: str, data: bytes) -> dict[str, Any]:
    """The arguments of a rule set. Raises BadGame, naming the file and what is wrong with it."""
    try:
        fields = tomllib.loads(data.decode("utf-8-sig"))
        _check_types(fields)
        check_limits(game, fields["sequences"], fields["starters"], fields["must_stack"])
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise BadGame(f"games/{game}.toml is not TOML in UTF-8: {error}.") from None
    except BadGame as error:
        raise BadGame(f"games/{game}.toml: {error}") from None
    return {"game": game} | {name: _frozen(value) for name, value in fields.items()}


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _check_types(fields: dict[str, object]) -> None:
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise BadGame(f'"{unknown[0]}" is not a field of a game. The fields are {listed(list(_FIELDS))}.')
    for name, (is_valid, expected) in _FIELDS.items():
        if name not in fields and name not in _OPTIONAL:
            raise BadGame(f'"{name}" is missing. It should be {expected}.')
        if name in fields and not is_valid(fields[name]):
            raise BadGame(f'"{name}" should be {expected}.')


def check_limits(game: str, sequences: Sequence[Sequence[int]], starters: int, must_stack: Sequence[int]) -> None:
    if not re.fullmatch(GAME_NAME, game):
        raise BadGame("A game's name is a small letter and up to 29 more small letters, digits, - or _.")
    if len(sequences) != STACK_COUNT:
        raise BadGame(f"A game has {STACK_COUNT} sequences, one for each stack. This one has {len(sequences)}.")
    for stack, sequence in enumerate(sequences, 1):
        if not all(1 <= number <= LARGEST_NUMBER for number in sequence):
            raise BadGame(f"Sequence {stack} has a number outside 1 to {LARGEST_NUMBER}.")
        # The score of a real board is worked out from its top numbers.
        if len(set(sequence)) < len(sequence):
            raise BadGame(f"Sequence {stack} has the same number twice.")
        if not 0 <= starters < len(sequence):
            raise BadGame(f'"starters" must be 0 or more, and less than the length of sequence {stack}.')
    for number in must_stack:
        # Otherwise it could be called when no stack wants it, and the player would have no legal move.
        if {sequence.index(number) for sequence in sequences if number in sequence[starters:]} != {starters}:
            raise BadGame(f'"must_stack" has {number}, which must come first after the starters wherever it is called.')
