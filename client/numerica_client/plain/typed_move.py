"""Reading a move for a board that is in no room: a lesson's or a puzzle's."""

import re

from numerica_protocol.board import COLUMNS, STACKS, Board, Move, Source
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed

MOVE_KEYS = "1 to 4: place in that column. s: place on a stack. l2: lift from column 2."
_STACKING = re.compile(r"(?:l(?:ift)?([1-4])|(?=s))(?:s([1-4])?)?")


def read_move(board: Board, typed: str, keys: str) -> Move:
    """`typed` has no spaces or capitals. `keys` is what to say if it is no move."""
    if re.fullmatch("[1-4]", typed):
        return Move("hand", COLUMNS[int(typed) - 1])
    if not (stacking := _STACKING.fullmatch(typed)):
        raise NumericaError(keys)
    column, stack = stacking.groups()
    source: Source = COLUMNS[int(column) - 1] if column else "hand"
    choices = board.choices(source)
    if stack or not choices:
        return Move(source, STACKS[int(stack or 1) - 1])  # If it is wrong, the rules say why.
    if choices[1:]:
        answers = [f"l{column}" * move.is_lift + move.target for move in choices]
        raise NumericaError(f"Which stack? Type {listed(answers, 'or')}.")
    return choices[0]
