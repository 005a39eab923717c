"""A board in a few rows, with its columns lying down."""

from textual.content import Content

from numerica_client.tui.drawing.counters import BURIED, IVORY, chip
from numerica_client.tui.drawing.text import OUTLINE, QUIET, STRONG, line
from numerica_protocol.board import Board


def small_board(board: Board, width: int) -> list[Content]:
    label = board.rules.label
    tops = [chip(label(top) if top else "·", (IVORY, BURIED[0])[stack % 2], 4) for stack, top in enumerate(board.tops)]
    lines = [line(*tops)]
    for index, column in enumerate(board.columns, 1):
        buried = "".join(f"{label(number)} " for number in column[:-1])
        counters = line((buried, QUIET), (label(column[-1]) if column else "", STRONG))
        rows = counters.wrap(max(4, width - 2))
        lines += [line((" │" if depth else f"{index}│", OUTLINE), row) for depth, row in enumerate(rows)]
    return lines
