"""An order of calls, as people type or save it."""

import re
import unicodedata
from typing import NamedTuple

from numerica_protocol.deals import set_fault
from numerica_protocol.decoding import decode
from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RuleSet, read_number
from numerica_protocol.text import printable

LARGEST_DEAL_FILE = 64 * 1024

_WORD = re.compile(r"""[^\s,;:|"'“”‘’()\[\]]+""")
_POINT = re.compile(r"\.0*$")
_LABEL = re.compile(r"^.*:")
_COMMENT = re.compile(r"#(\s.*|$)")
_A_LIST = 20
"""This many lines of one shape are a list with a call on each."""
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")


class BadDealFile(NumericaError):
    pass


class _Line(NamedTuple):
    number: int
    words: list[str]

    @property
    def strays(self) -> list[str]:
        return [word for word in self.words if read_number(word) is None]

    @property
    def is_prose(self) -> bool:
        return 2 * len(self.strays) >= len(self.words)


def read_order(data: bytes, rules: RuleSet) -> list[int]:
    """The calls, read line by line from left to right. Raises BadDealFile unless they are one whole box."""
    lines = _without_notes(_without_row_numbers(_lines(_text(data))))
    clean = [place for place, line in enumerate(lines) if not line.strays]
    first, end = (clean[0], clean[-1] + 1) if clean else (0, 0)
    calls, remarks = lines[first:end], lines[:first] + lines[end:]
    _refuse_strays(calls)
    order = [number for line in calls for word in line.words if (number := read_number(word))]
    fault = set_fault(rules, order)
    if fault is None:
        return order
    # Only a whole box shows that the lines around it were remarks, and not calls with a slip in them.
    _refuse_strays([line for line in remarks if not line.is_prose])
    if not order:
        fault = "That file has no calls in it. It should list them in order, like this: 7, 12, 1, 4."
    beside_the_calls = lines[:first][-1:] + lines[end:][:1]
    skipped = [f' Line {line.number}, with "{line.strays[0][:20]}", was skipped.' for line in beside_the_calls]
    raise BadDealFile(fault + "".join(skipped))


def _text(data: bytes) -> str:
    if data.startswith(_DOCUMENTS):
        raise BadDealFile("That is a document or a workbook. Save it as plain text or CSV.")
    if len(data) > LARGEST_DEAL_FILE:
        raise BadDealFile(f"That file is too large to be a deal: the limit is {LARGEST_DEAL_FILE // 1024} KB.")
    text = decode(data)
    if "\0" in text:
        raise BadDealFile("That is not a text file. Save the order as plain text or CSV.")
    return unicodedata.normalize("NFKC", text)


def _lines(text: str) -> list[_Line]:
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        whole = _COMMENT.sub("", printable(line))
        after_label = _words(_LABEL.sub("", whole))
        if words := after_label if len(after_label) > 3 else _words(whole):
            lines.append(_Line(number, words))
    return lines


def _words(text: str) -> list[str]:
    return [word for found in _WORD.findall(text) if (word := _POINT.sub("", found))]


def _without_row_numbers(lines: list[_Line]) -> list[_Line]:
    """A column that counts 1, 2, 3 and on past 13 cannot be calls."""
    for end, rest in (0, slice(1, None)), (-1, slice(-1)):
        rows = [line for line in lines if len(line.words) <= 3 and line.words[end].isdigit()]
        counting = [row.words[end].lstrip("0") for row in rows]
        expected = ["", *map(str, range(1, len(rows) + 1))]
        if len(rows) >= _A_LIST and counting in (expected[:-1], expected[1:]):
            numbered = {row.number for row in rows}
            return [line._replace(words=line.words[rest]) if line.number in numbered else line for line in lines]
    return lines


def _without_notes(lines: list[_Line]) -> list[_Line]:
    """In a list of one call a line, words after the call are notes."""
    rows = {line.number for line in lines if line.words and line.strays == line.words[1:]}
    if len(rows) < _A_LIST:
        return lines
    return [line._replace(words=line.words[:1]) if line.number in rows else line for line in lines]


def _refuse_strays(lines: list[_Line]) -> None:
    for line in lines:
        if strays := line.strays:
            word = strays[0][:20]
            raise BadDealFile(f'Line {line.number} has "{word}", which is not a number from 1 to 13, A, J, Q or K.')
