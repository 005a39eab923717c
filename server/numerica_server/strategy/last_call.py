"""The last call, played exactly."""

from numerica_protocol.board import SOURCES, Board, Move
from numerica_protocol.lifting import play_out


def best_finish(board: Board) -> list[Move]:
    """The moves with the highest score once the box is empty. The hand can wait for its stack, like a fifth column."""
    if board.hand is None:
        return play_out(board)
    best: list[Move] = []
    pending, seen = [(board, best)], {board}
    while pending and board.score + len(best) < board.rules.perfect:
        current, moves = pending.pop()
        if len(moves) > len(best):
            best = moves
        for move in (move for source in SOURCES for move in current.choices(source)):
            after = current.play(move)
            if after not in seen:
                seen.add(after)
                pending.append((after, [*moves, move]))
    return best if board.play_all(best).hand is None else [*best, Move("hand", "c1")]
