"""A deal saved from a spreadsheet with one call a row: which column has the calls, and which cell of it is wrong."""

import csv
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from numerica_protocol.rules import RuleSet

_SEPARATORS = "\t;|,"
"""The comma is last, since a table with another separator may have decimal commas in it."""

ReadCall = Callable[[str], int | None]


class Cell(NamedTuple):
    line: int
    text: str
    call: int | None


@dataclass(frozen=True)
class CallColumn:
    cells: list[Cell]
    """From the first call to the last."""
    beside: list[Cell]
    """Just above and below, in rows with a number in them: a title or a total, or else a call with a slip in it."""
    out_of_order: int | None
    """The first line that is not where a column of row numbers says that it belongs."""


def shortest_list(rules: RuleSet) -> int:
    """This many lines of one shape are a list with a call on each."""
    return min(20, max(3 * rules.calls // 4, 2))


def find_call_column(text: str, read_call: ReadCall, rules: RuleSet) -> CallColumn | None:
    """None unless the text is a table of several columns, and just one of them has calls."""
    try:
        rows, width = _table(text, shortest_list(rules))
    except csv.Error:  # A cell is too long.
        return None
    columns = [[Cell(line, row[place], read_call(row[place])) for line, row in rows.items()] for place in range(width)]
    with_calls = [column for column in columns if _has_calls(column, rules)]
    if len(with_calls) != 1:
        return None
    (column,) = with_calls
    places = [place for place, cell in enumerate(column) if cell.call]
    first, end = places[0], places[-1] + 1
    beside = column[:first][-1:] + column[end:][:1]
    return CallColumn(
        column[first:end],
        [cell for cell in beside if any(map(str.isdecimal, rows[cell.line]))],
        next(filter(None, (_out_of_order(each[first:end]) for each in columns)), None),
    )


def _table(text: str, fewest_rows: int) -> tuple[dict[int, list[str]], int]:
    """The rows that are not empty by their line, each at least as wide as most are, and that width."""
    for separator in _SEPARATORS:
        reader = csv.reader(text.splitlines(), delimiter=separator, skipinitialspace=True)
        numbered = ((reader.line_num, row) for row in reader)
        rows = {line: [cell.strip() for cell in row] for line, row in numbered if "".join(row).strip()}
        for width, count in Counter(map(len, rows.values())).most_common(1):
            if width > 1 and count >= fewest_rows:
                return {line: row + [""] * (width - len(row)) for line, row in rows.items()}, width
    return {}, 0


def _has_calls(column: list[Cell], rules: RuleSet) -> bool:
    """A column with few different numbers is something else, such as the round."""
    calls = [cell.call for cell in column if cell.call]
    return len(calls) >= shortest_list(rules) and 2 * len(set(calls)) > len(rules.numbers)


def _out_of_order(column: list[Cell]) -> int | None:
    numbers = [cell.text.lstrip("0") for cell in column]
    counting = ["", *map(str, range(1, len(column) + 1))]
    for expected in counting[:-1], counting[1:]:
        if set(numbers) == set(expected):
            return next(
                (cell.line for cell, got, due in zip(column, numbers, expected, strict=True) if got != due), None
            )
    return None
