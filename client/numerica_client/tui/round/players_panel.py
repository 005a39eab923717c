"""Who has placed, and how they stood at the open call."""

from textual.content import Content
from textual.geometry import Size

from numerica_client.table.table import Table
from numerica_client.table.teams import my_team, team_standings
from numerica_client.tui.drawing.text import (
    GOOD,
    HEADING,
    QUIET,
    STRONG,
    TROUBLE,
    fit,
    heading,
    line,
    short_name,
    spread,
)
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.panel import Lines
from numerica_client.wording import is_away, my_partners, who_is_ahead
from numerica_protocol.wire.parts import TABLE_SIZE
from numerica_protocol.wire.rows import Named, StandingRow

MOST_TEAMS = 3


def players(session: Session, size: Size) -> Lines:
    table = session.table
    rows: list[Named] = [*table.standings] or [seat for seat in table.seats.seats if seat.playing]
    most = max(3, session.app.size.height // 2 - 2 - MOST_TEAMS * (table.room.settings.partners != "off"))
    count = table.progress.players if table.progress else len(rows)
    yield heading("Players", size.width)
    for row in rows[:most]:
        yield _player(table, row, size.width)
    if table.board and all(row.seat != table.me.seat for row in rows[:most]):
        mine = next((row for row in rows if row.seat == table.me.seat), table.me)
        yield _player(table, mine, size.width)
    if count > len(rows[:most]):
        yield line((f"of {count:,} players", QUIET))
    if table.progress and count > 1:
        of_all = f" of {count}" * (count <= TABLE_SIZE)
        yield line((f"{count - table.progress.waiting:,}{of_all} placed", QUIET))
    leader = table.room.leader if table.room.calling != "auto" and count > 1 else None
    ahead = who_is_ahead(table)
    notes = [f"Leader: {leader.name}" if leader else "", f"Ahead: {ahead}" * bool(ahead), my_partners(table)]
    for note in filter(None, notes):
        first, *rest = line(note).wrap(max(2, size.width))
        yield from [first, fit(Content(" ").join(rest), size.width)] if rest else [first]
    yield from _teams(table, size.width)


def _teams(table: Table, width: int) -> Lines:
    if teams := team_standings(table):
        yield heading("Teams", width)
    for place, team in enumerate(teams):
        is_mine = team.team == my_team(table)
        if place < MOST_TEAMS or is_mine:
            yield spread((f"Team {team.team}", HEADING if is_mine else ""), (team.figure, STRONG), width)


def _player(table: Table, row: Named, width: int) -> Content:
    is_me = row.seat == table.me.seat
    score = row.score if isinstance(row, StandingRow) else None
    earlier = row.total - row.score if isinstance(row, StandingRow) else 0
    if is_me and table.board:
        score = table.board.score
    figures = line(("" if score is None else str(score), STRONG), (f" +{earlier}" if earlier else "", QUIET))
    name = short_name(row.name, width - figures.cell_length - 3)
    return spread(line(_sign(table, row.seat), " ", (name, HEADING if is_me else "")), figures, width)


def _sign(table: Table, seat: int) -> tuple[str, str]:
    thinking, placed, unknown = ("…", HEADING), ("✓", GOOD), (" ", "")
    if seat == table.me.seat and table.board and table.call:
        return placed if table.board.hand is None else thinking
    if any(row.seat == seat and is_away(row) for row in table.seats.seats):
        return "×", TROUBLE
    if (progress := table.progress) is None:
        return thinking if table.call else unknown
    if any(player.seat == seat for player in progress.thinking):
        return thinking
    # A hall names only the first few who are thinking.
    return placed if progress.waiting == len(progress.thinking) else unknown
