"""As many boards as fit, the best first."""

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.small_board import small_board
from numerica_client.tui.drawing.text import BLANK, HEADING, QUIET, STRONG, beside, fit, line, short_name, spread
from numerica_client.tui.room.session import Session

NARROWEST_BOARD, WIDEST_BOARD = 20, 34
GUTTER = 3


def small_boards(session: Session, size: Size) -> list[Content]:
    table = session.table
    boards = [(row, row.board.under(table.rules)) for row in table.standings if row.board]
    if not boards:
        return []
    across = max(1, min(size.width // NARROWEST_BOARD, max(2, size.width // WIDEST_BOARD)))
    slot = size.width // across
    lines: list[Content] = []
    for first in range(0, len(boards), across):
        blocks = [
            [
                spread((short_name(row.name, slot - GUTTER - 3), HEADING), (str(row.score), STRONG), slot - GUTTER),
                *small_board(board, slot - GUTTER),
            ]
            for row, board in boards[first : first + across]
        ]
        rows = beside([[fit(row, slot) for row in block] for block in blocks], slot)
        if lines and len(lines) + len(rows) >= size.height:
            return [*lines[:-1], line((f"{len(boards) - first} more: press v.", QUIET))]
        lines += [*rows, BLANK]
    return [*lines, line(("As they stood when the call was made.", QUIET))]
