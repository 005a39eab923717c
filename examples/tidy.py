"""A bot for Numerica that keeps its columns running downwards. Try: numerica simulate --bot examples/tidy.py"""

from numerica_client import Board, Move

TO_COLUMNS = [Move("hand", "c1"), Move("hand", "c2"), Move("hand", "c3"), Move("hand", "c4")]


def play(board: Board) -> list[Move]:
    """All the moves for one call: place the counter in hand, and then lift whatever can be lifted."""
    moves = [place(board)]
    board = board.play(moves[0])
    while lifts := board.lifts():
        moves.append(lifts[0])
        board = board.play(lifts[0])
    return moves


def place(board: Board) -> Move:
    if fits := board.stackings("hand"):
        return fits[0]
    best = min(range(4), key=lambda column: harm(board.columns[column], board.hand or 0))
    return TO_COLUMNS[best]


def harm(column: tuple[int, ...], number: int) -> int:
    """Covering a smaller counter is bad, since the stacks want that one first. A wide gap wastes room."""
    covered = sum(counter < number for counter in column)
    end = column[-1] if column else 14
    return 20 * covered + abs(end - number)
