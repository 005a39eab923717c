"""The one builder of a match's record and CSV. For a large match it runs in a worker process."""

import json
from base64 import b64decode
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from numerica_protocol.files.record import Record, RecordedBoard, RecordedPlayer, RecordedRound
from numerica_protocol.files.spreadsheet import Placing, tally_csv
from numerica_protocol.teams import TeamResult, TeamResults
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.api import FORGOTTEN
from numerica_protocol.wire.parts import FileFormat, Separator
from numerica_server.archive.files.source import Source
from numerica_server.archive.heading import read_heading
from numerica_server.archive.stored import StoredBoard, StoredRow, StoredTeam
from numerica_server.room.export import file_name
from numerica_server.room.sheet import written_calls


class Form(NamedTuple):
    format: FileFormat
    separator: Separator
    as_frame: bool
    """Whether the file is wrapped in a frame for the socket, with the one message `file`."""


def build(source: Source, form: Form) -> tuple[str, bytes]:
    """The file's name, and the file."""
    heading, _ = read_heading(source.result, source.ended, source.heading)
    record, placings = _record_and_placings(source)
    if form.format == "csv":
        text = tally_csv(record, TeamResults(_teams(source.teams), heading.uneven), placings, form.separator)
    else:
        text = record.model_dump_json() + "\n"
    name = file_name(heading.game, heading.day, heading.room, heading.match, form.format)
    if form.as_frame:
        return name, b"[%b]" % m.write_message(m.File(format=form.format, name=name, text=text))
    return name, text.encode()


def record_of(source: Source) -> Record:
    return _record_and_placings(source)[0]


def recorded_board(seat: int, board: StoredBoard, last_team: int | None) -> RecordedBoard:
    return RecordedBoard(
        seat=seat,
        score=board.score,
        hints=board.hints,
        moves=written_calls(b64decode(board.moves)) if isinstance(board.moves, str) else None,
        tops=None if isinstance(board.moves, str) else board.moves,
        counted=board.counted,
        team=None if board.team == last_team else board.team,
    )


def _record_and_placings(source: Source) -> tuple[Record, dict[int, Placing]]:
    heading, rules = read_heading(source.result, source.ended, source.heading)
    rows, players, placings = {}, [], {}
    for seat, player, name, data in _in_order(source.rows):
        rows[seat] = row = StoredRow(*data)
        shown = FORGOTTEN if name is None else name
        players.append(RecordedPlayer(seat=seat, name=shown, kind=row.kind, team=row.team, total=row.total or 0))
        placings[seat] = Placing(row.rank or 0, player)
    boards: dict[int, list[RecordedBoard]] = defaultdict(list)
    for seat, number, data in _in_order(",".join(source.boards)):
        if seat in rows and rows[seat].was_in(number):
            boards[number].append(recorded_board(seat, StoredBoard(*data), rows[seat].team))
    tallied = _in_order(source.rounds)[: heading.round]
    rounds = [RecordedRound(round=number, boards=boards[number], **played) for number, played in tallied]
    return Record.of(rules, heading.room, heading.day, players, rounds), placings


def _in_order(items: str) -> list[Any]:
    return sorted(json.loads(f"[{items}]"))


@lru_cache(maxsize=2)
def _teams(stored: str) -> dict[int, TeamResult]:
    """Cached, since each guest of a hall needs them for a row of their own."""
    teams = (StoredTeam(*team) for team in json.loads(stored))
    return {team.team: TeamResult(team.rank, team.members, team.total, Fraction(team.mean)) for team in teams}
