"""What a match's files are built from. It is a few long texts, which cost the event loop little to read and hand on."""

from collections.abc import Collection, Generator
from typing import NamedTuple

from numerica_protocol.errors import Refusal
from numerica_server.archive import writing
from numerica_server.archive.stored import write
from numerica_server.room.state import State
from numerica_server.room.tally import Tally
from numerica_server.slices import slices
from numerica_server.store.base import Store
from numerica_server.store.sql import among

NO_SUCH_RESULT = "There is no such result here. Check the link; it may also have been deleted."
SEATS_A_PIECE = 100

_ROUND = "'[' || round || ',' || data || ']'"
_ROW = """'[' || seat || ',' || coalesce('"' || player || '"', 'null') || ',' || coalesce(name, 'null') || ','
    || data || ']'"""
_BOARD = "'[' || seat || ',' || round || ',' || data || ']'"


class Source(NamedTuple):
    """Each text is JSON, as archive/stored.py has it. The last three are lists with no brackets, in any order."""

    result: str
    ended: float
    heading: str
    teams: str
    rounds: str
    """Each is [round, data]."""
    rows: str
    """Each is [seat, player, name, data]."""
    boards: tuple[str, ...]
    """Each is [seat, round, data]. They come in pieces, since copying a hall's at once would hold up the loop."""


async def read_source(store: Store, result: str, seats: Collection[int] | None, *, with_boards: bool = True) -> Source:
    """Of those seats, or with None of them all. It is one statement, so that no tally can come between its parts.

    Without `with_boards`, only their number stands in their place.
    """
    listed, values = among("seat", seats or ())
    only = "" if seats is None else f"AND seat IN {listed}"
    joined = "group_concat" if store.dialect == "sqlite" else "string_agg"

    def listing(item: str, table: str, condition: str) -> str:
        return f"(SELECT coalesce({joined}({item}, ','), '') FROM @{table} WHERE result = :result {condition})"

    boards = f"{joined}({_BOARD}, ',')" if with_boards else "CAST(count(*) AS text)"
    # Deleting a result begins with its rounds, and its room may tally later ones afterwards.
    found = await store.select(
        f"""SELECT ended, data, coalesce(teams, '[]'), {listing(_ROUND, "result_rounds", "")},
            {listing(_ROW, "result_rows", f"AND place IS NOT NULL {only}")}
        FROM @results WHERE id = :result
            AND EXISTS (SELECT 1 FROM @result_rounds WHERE result = :result AND round = 1)
        UNION ALL SELECT NULL, {boards}, NULL, NULL, NULL FROM @result_boards WHERE result = :result {only}
        GROUP BY seat / {SEATS_A_PIECE}""",
        values | {"result": result},
    )
    pieces = tuple(text for ended, text, *_ in found if ended is None)
    for ended, heading, teams, rounds, rows in found:
        if ended is not None:
            return Source(result, ended, heading, teams, rounds, rows, pieces)
    raise Refusal("not_found", NO_SUCH_RESULT)


def source_of_room(state: State, tally: Tally, seats: Collection[int] | None) -> Generator[None, None, Source]:
    """As `read_source`, for a room that has outlasted its result, or is older than the archive."""
    yield from tally.prepare()
    rows, boards = [], []
    for seat in map(state.seats.__getitem__, tally.ranks if seats is None else seats):
        rows.append(write([seat.id, seat.player, seat.name, writing.stored_row(state, tally, seat, hosted=False)]))
        for some in slices(enumerate(state.tallied, 1)):
            own = [(number, writing.stored_board(played, seat.id)) for number, played in some]
            boards += [write([seat.id, number, board]) for number, board in own if board]
            yield
    rounds = [write([number, writing.stored_round(played)]) for number, played in enumerate(state.tallied, 1)]
    heading, teams = write(writing.stored_heading(state, tally)), write(writing.stored_teams(tally))
    pieces = tuple(map(",".join, slices(boards, SEATS_A_PIECE)))
    return Source(state.result_id, 0, heading, teams, ",".join(rounds), ",".join(rows), pieces)
