"""Sheets as bytes. A match's tallied rounds are kept so, which takes a quarter of the memory and needs no loading."""

from collections.abc import Generator, Iterator, Mapping

from numerica_protocol.board import STACKS, Board
from numerica_protocol.rules import RuleSet
from numerica_server.room.sheet import Sheet
from numerica_server.slices import slices

# Neither is a counter, a digit or a step of a log.
_BETWEEN_PARTS, _BETWEEN_SHEETS = b"\xfd", b"\xfe"


def _pack(sheet: Sheet) -> bytes:
    """All of it but `shown`."""
    _, columns, stacks, hand = sheet.board
    return _BETWEEN_PARTS.join([bytes((*stacks, hand or 0)), *map(bytes, columns), b"%x" % sheet.hinted, sheet.log])


class PackedSheets(Mapping[int, Sheet]):
    """Each look-up makes a new Sheet, so changing that changes nothing."""

    __slots__ = ("_packed", "_rules")

    def __init__(self, rules: RuleSet, packed: dict[int, bytes]) -> None:
        self._rules, self._packed = rules, packed

    @classmethod
    def in_steps(cls, rules: RuleSet, sheets: Mapping[int, Sheet]) -> Generator[None, None, "PackedSheets"]:
        if isinstance(sheets, PackedSheets):
            return sheets
        packed: dict[int, bytes] = {}
        for some in slices(sheets):
            packed |= {seat: _pack(sheets[seat]) for seat in some}
            yield
        return cls(rules, packed)

    @classmethod
    def read(cls, rules: RuleSet, data: bytes) -> "PackedSheets":
        seats, *sheets = data.split(_BETWEEN_SHEETS)
        return cls(rules, dict(zip(map(int, seats.split()), sheets, strict=True)))

    def __bytes__(self) -> bytes:
        return _BETWEEN_SHEETS.join([" ".join(map(str, self._packed)).encode(), *self._packed.values()])

    def score(self, seat: int) -> int:
        return sum(self._packed[seat][: len(STACKS)])

    def __getitem__(self, seat: int) -> Sheet:
        head, *columns, hinted, log = self._packed[seat].split(_BETWEEN_PARTS)
        board = Board(self._rules, tuple(map(tuple, columns)), tuple(head[:-1]), head[-1] or None)
        return Sheet(board, board, bytearray(log), int(hinted, 16))

    def __contains__(self, seat: object) -> bool:
        return seat in self._packed

    def __iter__(self) -> Iterator[int]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)
