"""A JSON object that is too large to hold, read a member at a time, and one of its lists an item at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import ijson

DEEPEST = 200
_DEPTH = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
# The parser leaves half of a surrogate pair, and a number that Python cannot hold, to Python's own errors.
_FAULTS = ijson.JSONError, ValueError, ArithmeticError, SystemError

Event = tuple[str, Any]
Text = Callable[[], Iterable[str]]
"""Gives the text in pieces, from its start, each time that it is called."""


class BadJson(ValueError):
    pass


class Item:
    """Stands in place of a name, for each item of the list that is not held."""


def members(text: Text, long_list: str) -> Iterator[tuple[str | type[Item], Any]]:
    """Each name with its value. `long_list` comes empty, and its items follow. Raises BadJson."""
    events = chain.from_iterable(_events(text))
    if next(events)[0] != "start_map":
        raise BadJson("Input should be an object")
    for kind, name in events:
        if kind == "map_key":
            first = next(events)
            if name == long_list and first[0] == "start_array":
                yield name, []
                while (first := next(events))[0] != "end_array":
                    yield Item, _value(first, events)
            else:
                yield name, _value(first, events)


def _value(first: Event, events: Iterator[Event]) -> Any:
    builder, depth = ijson.ObjectBuilder(), 0
    for kind, value in chain([first], events):
        builder.event(kind, value)
        depth += _DEPTH.get(kind, 0)
        if not depth:
            break
        if depth > DEEPEST:
            raise BadJson("Invalid JSON: recursion limit exceeded")
    return builder.value


def _events(text: Text) -> Iterator[list[Event]]:
    events = ijson.sendable_list()
    parser, pieces_read = ijson.basic_parse_coro(events), 0
    try:
        for piece in text():
            parser.send(piece.encode())
            pieces_read += 1
            yield events
            events.clear()
        parser.send(b"\n")  # Or it would overlook an open quote after the end.
        parser.close()
    except _FAULTS as error:
        raise BadJson(f"Invalid JSON: {_located(error, text, pieces_read)}") from None
    yield events


def _located(error: Exception, text: Text, sound_pieces: int) -> str:
    """The parser does not say where it stopped, so it is run again, and given the bad piece a character at a time."""
    events, pieces = ijson.sendable_list(), iter(text())
    parser, line, column = ijson.basic_parse_coro(events), 1, 0
    for piece in chain(islice(pieces, sound_pieces), chain.from_iterable(islice(pieces, 1))):
        line += piece.count("\n")
        column = len(piece.rpartition("\n")[2]) + (0 if "\n" in piece else column)
        try:
            parser.send(piece.encode())
        except _FAULTS:
            return f"{_cause(error)} at line {line} column {column}"
        events.clear()
    return f"EOF while parsing at line {line} column {column}"


def _cause(error: Exception) -> str:
    if not isinstance(error, ijson.JSONError):
        return "invalid escape" if isinstance(error, UnicodeError) else "number out of range"
    said = error.args[0]
    first_line = (said.decode(errors="replace") if isinstance(said, bytes) else str(said)).partition("\n")[0]
    return first_line.split(" error: ")[-1].rstrip(".")
