"""Many lifts at once: for a player who asks for them, and for a board that is played out."""

from numerica_protocol.board import COLUMNS, Board, Move


def lift_all(board: Board) -> list[Move]:
    """Lift until only real choices are left: columns that compete for a stack, or stacks that would differ."""
    moves = []
    while move := _plain_lift(board):
        moves.append(move)
        board = board.play(move)
    return moves


def _plain_lift(board: Board) -> Move | None:
    ends = [board.number_at(column) for column in COLUMNS]
    for column, number in zip(COLUMNS, ends, strict=True):
        choices = board.choices(column)
        if len(choices) == 1 and ends.count(number) <= len(board.stackings(column)):
            return choices[0]
    return None


def play_out(board: Board) -> list[Move]:
    """The sequence of lifts with the highest score."""
    in_columns = sum(map(len, board.columns))
    best: list[Move] = []
    pending, seen = [(board, best)], {board}
    while pending and len(best) < in_columns:
        board, moves = pending.pop()
        if len(moves) > len(best):
            best = moves
        for move in reversed(_lifts_worth_trying(board)):
            after = board.play(move)
            if after not in seen:
                seen.add(after)
                pending.append((after, [*moves, move]))
    return best


def _lifts_worth_trying(board: Board) -> list[Move]:
    lifts = []
    for column in COLUMNS:
        choices = board.choices(column)
        # A lift that takes nothing from any other counter can only help, so its alternatives need no search.
        if len(choices) == 1 and _uncontested(board, choices[0]):
            return choices
        lifts += choices
    return lifts


def _uncontested(board: Board, lift: Move) -> bool:
    number = board.number_at(lift.source)
    ready = len(board.stackings(lift.source))
    if board.rules.stacks_alike:
        return sum(column.count(number) for column in board.columns) <= ready
    return sum(number in board.to_come(stack) for stack in range(len(board.stacks))) == ready
