"""An order of calls, as people type or save it."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from numerica_protocol.deals import set_fault
from numerica_protocol.errors import NumericaError
from numerica_protocol.files.deal_table import CallColumn, Cell, ReadCall, find_call_column, shortest_list
from numerica_protocol.files.text_encoding import decode
from numerica_protocol.rules import RuleSet, read_number
from numerica_protocol.text import counted, printable

LARGEST_DEAL_FILE = 64 * 1024

_WORD = re.compile(r"""[^\s,;:|"'“”‘’()\[\]]+""")
_POINT = re.compile(r"\.0*$")
_LABEL = re.compile(r"^.*:")
_COMMENT = re.compile(r"#(\s.*|$)")
_EMPTY_CELL = re.compile(r'[^\s,;]"? *([,;\t]) *(?:"")?\1 *"?[^\s,;"]')
# A file that is saved in the Windows code page has a question mark for each sign. Phones add a variation selector.
_SUIT = "(?:[CDHS♠♣♥♦♤♧♡♢❤?][\ufe0e\ufe0f?]?)"
_CARD = re.compile(rf"{_SUIT}(\w+)|(\w+?){_SUIT}", re.IGNORECASE)
_LONE_SUIT = re.compile(rf"{_SUIT}|(?:club|diamond|heart|spade)s?|of", re.IGNORECASE)
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")


class BadDealFile(NumericaError):
    pass


class _Line(NamedTuple):
    number: int
    words: list[Cell]

    @property
    def strays(self) -> list[Cell]:
        return [word for word in self.words if word.call is None]

    @property
    def is_prose(self) -> bool:
        return 2 * len(self.strays) >= len(self.words)


def read_order(data: bytes, rules: RuleSet) -> list[int]:
    """The calls, read line by line from left to right. Raises BadDealFile unless they are one whole box."""
    text = _text(data)
    # Counters come first: beside a whole box of them, "T" or "AS" is a note and not a card.
    with suppress(BadDealFile):
        return _read_lines(_lines(text, _within(rules, _read_counter)), rules)
    try:
        return _read_lines(_without_lone_suits(_lines(text, _within(rules, _read_card)), rules), rules)
    except BadDealFile as error:
        if column := find_call_column(text, _within(rules, _read_cell), rules):
            return _read_column(column, rules)
        raise BadDealFile(f"{error}{_empty_cell(text)}") from None


def _within(rules: RuleSet, read_call: ReadCall) -> ReadCall:
    """Reads only the numbers that the game has."""
    numbers = rules.numbers
    return lambda word: number if (number := read_call(word)) in numbers else None


def _read_counter(word: str) -> int | None:
    return None if word.upper() == "T" else read_number(word)


def _read_card(word: str) -> int | None:
    """Suits play no part in any game."""
    card = _CARD.fullmatch(word)
    return read_number((card[1] or card[2]) if card else word)


def _read_cell(text: str) -> int | None:
    words = [word for word in _words(printable(text)) if not _LONE_SUIT.fullmatch(word)]
    return _read_card(words[0]) if len(words) == 1 else None


def _read_column(column: CallColumn, rules: RuleSet) -> list[int]:
    _refuse_strays(column.cells, rules)
    order = [cell.call for cell in column.cells if cell.call]
    if len(order) < rules.calls:
        _refuse_strays(column.beside, rules)
    if fault := set_fault(rules, order):
        raise BadDealFile(fault)
    if column.out_of_order:
        raise BadDealFile(f"Line {column.out_of_order} is out of order. Sort the rows by their numbers.")
    return order


def _read_lines(lines: list[_Line], rules: RuleSet) -> list[int]:
    lines = _without_notes(_without_row_numbers(lines, rules), rules)
    clean = [place for place, line in enumerate(lines) if not line.strays]
    first, end = (clean[0], clean[-1] + 1) if clean else (0, 0)
    calls, remarks = [word for line in lines[first:end] for word in line.words], lines[:first] + lines[end:]
    _refuse_strays(calls, rules)
    order = [word.call for word in calls if word.call]
    fault = set_fault(rules, order)
    if fault is None:
        return order
    # Only a whole box shows that the lines around it were remarks, and not calls with a slip in them.
    _refuse_strays([word for line in remarks if not line.is_prose for word in line.words], rules)
    if not order:
        example = ", ".join(str(rules.numbers[place % len(rules.numbers)]) for place in (6, 11, 0, 3))
        fault = f"That file has no calls in it. It should list them in order, like this: {example}."
    beside_the_calls = lines[:first][-1:] + lines[end:][:1]
    skipped = [f' Line {line.number}, with "{line.strays[0].text[:20]}", was skipped.' for line in beside_the_calls]
    raise BadDealFile(fault + "".join(skipped) + _odd_row(lines[first:end], rules))


def _odd_row(grid: list[_Line], rules: RuleSet) -> str:
    """The one row that keeps a grid from being a whole box."""
    width, remainder = divmod(rules.calls, len(grid) or 1)
    odd = [line for line in grid if len(line.words) != width]
    if remainder or len(odd) != 1 or len(grid) == 1:
        return ""
    return f" Line {odd[0].number} has {counted(len(odd[0].words), 'call')}, where the others have {width}."


def _text(data: bytes) -> str:
    if data.startswith(_DOCUMENTS):
        raise BadDealFile("That is a document or a workbook. Save it as plain text or CSV.")
    if len(data) > LARGEST_DEAL_FILE:
        raise BadDealFile(f"That file is too large to be a deal: the limit is {LARGEST_DEAL_FILE // 1024} KB.")
    text = decode(data)
    if "\0" in text:
        raise BadDealFile("That is not a text file. Save the order as plain text or CSV.")
    return unicodedata.normalize("NFKC", text)


def _lines(text: str, read_call: ReadCall) -> list[_Line]:
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        whole = _COMMENT.sub("", printable(line))
        after_label = _words(_LABEL.sub("", whole))
        if words := after_label if len(after_label) > 3 else _words(whole):
            lines.append(_Line(number, [Cell(number, word, read_call(word)) for word in words]))
    return lines


def _words(text: str) -> list[str]:
    return [word for found in _WORD.findall(text) if (word := _POINT.sub("", found))]


def _without_lone_suits(lines: list[_Line], rules: RuleSet) -> list[_Line]:
    """As in "5 ♦" or "5 of diamonds". Where there are only a few, an S is more likely a slip."""
    found = [word for line in lines for word in line.words if _LONE_SUIT.fullmatch(word.text)]
    suits = set(found) if len(found) >= shortest_list(rules) else set()
    # A line of nothing but suits stays, so that a card which has lost its rank is named.
    return [line._replace(words=[word for word in line.words if word not in suits] or line.words) for line in lines]


def _without_row_numbers(lines: list[_Line], rules: RuleSet) -> list[_Line]:
    """A column that counts 1, 2, 3 and on past the game's numbers cannot be calls."""
    for end, rest in (0, slice(1, None)), (-1, slice(-1)):
        rows = [line for line in lines if len(line.words) <= 3 and line.words[end].text.isdigit()]
        counting = [row.words[end].text.lstrip("0") for row in rows]
        expected = ["", *map(str, range(1, len(rows) + 1))]
        if len(rows) >= shortest_list(rules) and counting in (expected[:-1], expected[1:]):
            numbered = {row.number for row in rows}
            return [line._replace(words=line.words[rest]) if line.number in numbered else line for line in lines]
    return lines


def _without_notes(lines: list[_Line], rules: RuleSet) -> list[_Line]:
    """In a list of one call a line, words after the call are notes."""
    rows = {line.number for line in lines if line.words and line.strays == line.words[1:]}
    if len(rows) < shortest_list(rules):
        return lines
    return [line._replace(words=line.words[:1]) if line.number in rows else line for line in lines]


def _empty_cell(text: str) -> str:
    lines = (number for number, line in enumerate(text.splitlines(), 1) if _EMPTY_CELL.search(line))
    return next((f" Line {number} has an empty cell." for number in lines), "")


def _refuse_strays(cells: list[Cell], rules: RuleSet) -> None:
    for cell in cells:
        if not cell.text:
            raise BadDealFile(f"Line {cell.line} has an empty cell where its call should be.")
        if cell.call is None:
            word = printable(cell.text)[:20]
            raise BadDealFile(f'Line {cell.line} has "{word}", which is not a number from {rules.typed_as("ATJQK")}.')
