"""A costly turn as a puzzle, with a verdict and a reason for every way to try it, so that it needs no server."""

from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import Puzzle, PuzzleAnswer, Reason
from numerica_server.strategy import reasons
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.judge import Judge
from numerica_server.strategy.turns import Turn, few_tries


def make_puzzle(expert: Expert, judge: Judge, played: Turn) -> Puzzle | None:
    """None if the turn's cost cannot be laid on one choice, or if open lifts make too many ways to try it."""
    placed = played.to_placing
    if judge.is_costly(placed.end):
        return _puzzle(judge, placed, played) or _after_lifts(expert, judge, placed)
    # The placing was sound, so the puzzle begins just before the lift that was not.
    made = next(n for n in range(len(placed.moves), len(played.moves)) if judge.is_costly(played.boards[n + 1]))
    board, sound = played.boards[made], judge.opinion(played.boards[made])
    lift = Turn.of(board, played.moves[made : made + 1])
    return _puzzle(Judge(expert, board, expert.study(board, [sound.memo], tries=1)), lift, lift)


def _after_lifts(expert: Expert, judge: Judge, placed: Turn) -> Puzzle | None:
    """With the expert's first lifts made already, as few as will do."""
    for board in judge.turn.to_placing.boards[1:-1]:
        if few_tries(board) and placed.moves[-1] in board.legal_moves():
            again = Turn.of(board, placed.moves[-1:])
            best = judge.best._replace(moves=judge.best.moves[judge.turn.boards.index(board) :])
            return _puzzle(Judge(expert, board, best), again, again)
    return None


def _puzzle(judge: Judge, costly: Turn, whole: Turn) -> Puzzle | None:
    """`costly` is the try that was made, and `whole` is the same with the lifts that followed."""
    ours, found = judge.turn, few_tries(costly.start)
    if not found or not judge.is_costly(costly.end):
        return None
    first = ours.to_placing if ours.number else ours.cut(1)

    def reason(turn: Turn) -> Reason:
        if turn.end in (costly.end, first.end):
            return reasons.why_costly(ours, whole)
        return reasons.why_costly(ours, turn) if judge.is_costly(turn.end) else reasons.close(first, turn)

    answers = [
        PuzzleAnswer(
            moves=list(turn.moves),
            good=not judge.is_costly(turn.end),
            played=turn.end == costly.end,
            reason=reason(turn),
        )
        for turn in [first, *(turn for turn in found if turn.end != first.end)]
    ]
    return Puzzle(board=BoardView.of(ours.start), question=_question(ours), answers=answers)


def _question(turn: Turn) -> str:
    board = turn.start
    if board.hand:
        return f"Find the better place for the {board.rules.label(board.hand)}." + " You may lift first." * bool(
            board.lifts()
        )
    return "Make a better lift, or wait for the next call." if board.calls_left else "Find the better lift."
