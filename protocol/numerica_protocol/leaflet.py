"""The leaflet's advice. It places for whoever is absent or out of time, and it is the weakest bot."""

from numerica_protocol.board import COLUMNS, Board, Move
from numerica_protocol.lifting import play_out


def leaflet_moves(board: Board) -> list[Move]:
    """Lift, place the counter in hand if there is one, and lift again."""
    moves = _open_lifts(board)
    board = board.play_all(moves)
    if board.hand is None:
        return moves
    placing = _placing(board, board.hand)
    return [*moves, placing, *_open_lifts(board.play(placing))]


def _open_lifts(board: Board) -> list[Move]:
    if not board.calls_left:
        return play_out(board)
    moves = []
    while lifts := board.lifts():
        moves.append(lifts[0])
        board = board.play(lifts[0])
    return moves


def _placing(board: Board, number: int) -> Move:
    if fits := board.stackings("hand"):
        return fits[0]
    size = _size(board, number)

    def preference(column: tuple[int, ...]) -> tuple[int, int]:
        if not column:
            return 1, 0
        end = _size(board, column[-1])
        return (0, end) if end >= size else (2, -end)

    return Move("hand", COLUMNS[board.columns.index(min(board.columns, key=preference))])


def _size(board: Board, number: int) -> int:
    if board.rules.stacks_alike:
        return board.rules.sequences[0].index(number)
    waits = (board.to_come(stack) for stack in range(len(board.stacks)))
    return min(wait.index(number) for wait in waits if number in wait)
