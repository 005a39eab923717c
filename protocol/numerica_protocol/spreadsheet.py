"""A match's tally as CSV."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from statistics import fmean

from numerica_protocol.ranking import ranked
from numerica_protocol.record import MADE_FOR, Record, RecordedBoard, RecordedRound, read_steps

# Without it, Excel takes UTF-8 for the local code page and garbles accents.
_BOM = "\ufeff"
# The months are there for "May 2", which is what a second May is called.
_NOT_TEXT = re.compile(
    r"[-=+@.#($€£\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /-]\d+$", re.IGNORECASE
)
_NOTES = {"numbered": "numbered deal", "daily": "daily deal", "given": "given order"}


def tally_csv(record: Record, own_rank: int | None = None) -> str:
    """`own_rank` is for a record of one player out of a hall, from which no rank or team total can be worked out."""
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
    teams = {} if own_rank else _team_cells(record)
    team_headings = ["Team total", "Team rank"] if teams else []
    writer.writerow(["Rank", "Name", "Team", *(f"Round {n}" for n in numbers), "Total", *team_headings, "Notes"])
    for rank, player in ranked(record.players, lambda player: player.total):
        by_round = [scores[player.seat].get(number, "") for number in numbers]
        remarks = "; ".join(["bot"] * (player.kind == "bot") + notes[player.seat])
        of_team = teams.get(player.team or 0, [""] * len(team_headings))
        who = [own_rank or rank, _as_text(player.name), player.team or ""]
        writer.writerow([*who, *by_round, player.total, *of_team, remarks])
    return _BOM + sheet.getvalue()


def _team_cells(record: Record) -> dict[int, list[int]]:
    totals: dict[int, list[int]] = defaultdict(list)
    for player in record.players:
        if player.team:
            totals[player.team].append(player.total)
    return {team: [sum(totals[team]), rank] for rank, team in ranked(totals, lambda team: fmean(totals[team]))}


def _marks(played: RecordedRound, board: RecordedBoard) -> list[str]:
    marked = (call for call in board.moves or () if MADE_FOR in call)
    placed_for = sum(made and not move.is_lift for call in marked for move, made in read_steps(call))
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
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", name).lstrip()) else name
