"""A match's tally as CSV."""

import csv
import io
import unicodedata
from collections import defaultdict

from numerica_protocol.ranking import ranked
from numerica_protocol.record import Record, RecordedBoard, RecordedRound, read_steps

# Without it, Excel takes UTF-8 for the local code page and garbles accents.
_BOM = "\ufeff"
_NOTES = {"numbered": "numbered deal", "daily": "daily deal", "given": "given order"}


def tally_csv(record: Record) -> str:
    scores: dict[int, dict[int, int]] = defaultdict(dict)
    notes: dict[int, list[str]] = defaultdict(list)
    for played in record.rounds:
        for board in played.boards:
            scores[board.seat][played.round] = board.score
            if marks := _marks(played, board):
                notes[board.seat].append(f"round {played.round}: {', '.join(marks)}")
    numbers = [played.round for played in record.rounds]
    sheet = io.StringIO()
    # Quoting all text keeps a name with a semicolon in one cell where the semicolon is the list separator.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Rank", "Name", "Team", *(f"Round {number}" for number in numbers), "Total", "Notes"])
    for rank, player in ranked(record.players, lambda player: player.total):
        by_round = [scores[player.seat].get(number, "") for number in numbers]
        remarks = "; ".join(["bot"] * (player.kind == "bot") + notes[player.seat])
        writer.writerow([rank, _as_text(player.name), player.team or "", *by_round, player.total, remarks])
    return _BOM + sheet.getvalue()


def _marks(played: RecordedRound, board: RecordedBoard) -> list[str]:
    placed_for = sum(made and not move.is_lift for call in board.moves or () for move, made in read_steps(call))
    marks = {
        "entered": board.moves is None,
        f"{placed_for} placed for them": placed_for,
        f"hints on {board.hints} of the calls": board.hints,
        "assisted": played.assisted,
        _NOTES.get(played.dealing, ""): played.dealing in _NOTES,
    }
    return [mark for mark, applies in marks.items() if applies]


def _as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", name)[:1]
    return f"'{name}" if first in "=+-@." or first.isdigit() else name
