"""Reasons about what reaches the stacks, and when. Each takes the better turn and then the worse."""

from collections import Counter

from numerica_protocol.board import COLUMNS, Board
from numerica_protocol.lifting import play_out
from numerica_server.strategy.reasons.facts import blocks, shut_in_by, still_wanted, stuck
from numerica_server.strategy.reasons.words import copies, place, so_many
from numerica_server.strategy.turns import Turn


def dead_end(better: Turn, worse: Turn) -> str | None:
    found = next(stuck(worse.end), None)
    if found is None or any(stuck(better.end)):
        return None
    rules = worse.end.rules
    uppers, lowers = copies(rules, found.uppers, found.upper), copies(rules, found.lowers, found.lower)
    return (
        f"Column {found.column + 1} would be stuck for good: {uppers} there cannot "
        f"{'' if found.uppers == 1 else 'all ' if found.uppers > 2 else 'both '}"
        f"be lifted until a stack has had {'' if found.lowers == 1 else 'one of '}{lowers} underneath."
    )


def _stacked(turn: Turn) -> Counter[tuple[str, int]]:
    """By where each counter came from, and its number. The called one counts as from the hand, even if it waited."""
    moved = Counter[tuple[str, int]]()
    for name, before, after in zip(COLUMNS, turn.start.columns, _without_called(turn), strict=True):
        moved.update((name, number) for number in before[len(after) :])
    if turn.number and not _is_waiting(turn):
        moved["hand", turn.number] += 1
    return moved


def _is_waiting(turn: Turn) -> bool:
    """Whether the called counter is still in a column at the end."""
    return turn.column is not None and len(turn.end.columns[turn.column]) > len(turn.covered)


def _without_called(turn: Turn) -> list[tuple[int, ...]]:
    waits_in = turn.column if _is_waiting(turn) else None
    return [column[:-1] if index == waits_in else column for index, column in enumerate(turn.end.columns)]


def lift_first(better: Turn, worse: Turn) -> str | None:
    if worse.column is None or not worse.covered or not _is_waiting(worse):
        return None
    could_be_lifted = worse.to_placing.boards[-2].stackings(COLUMNS[worse.column])
    if not could_be_lifted or len(_without_called(better)[worse.column]) >= len(worse.covered):
        return None
    # Covering a counter without shutting it in is often right, unless the stacks are alike and only the lift differs.
    is_plain = better.column == worse.column and worse.end.rules.stacks_alike
    if not (is_plain or blocks(worse.end, worse.number, worse.covered[-1])):
        return None
    label = worse.end.rules.label
    return (
        f"The {label(worse.number)} would cover the {label(worse.covered[-1])} in {place(worse)}, "
        "which a stack wants now. Lift that first."
    )


def _under(number: int, column: tuple[int, ...]) -> tuple[int, ...]:
    """What the topmost counter of that number lies on."""
    return column[: len(column) - 1 - column[::-1].index(number)] if number in column else ()


def _holds_up(board: Board, number: int, under: tuple[int, ...]) -> str:
    if shut := shut_in_by(board, number, under):
        return f"it shuts in {board.rules.with_article(shut[0])}"
    return f"it covers {so_many(len(under), 'counter')}"


def opens_lifts(better: Turn, worse: Turn) -> str | None:
    if better.end.score <= worse.end.score + (better.column is None and _is_waiting(worse)):
        return None
    if (more := better.end.score - worse.end.score - len(play_out(worse.end))) < 1:
        return None
    return f"Look at which lifts would follow: the expert's way stacks {so_many(more, 'more counter')} at once."


def hold_back(better: Turn, worse: Turn) -> str | None:
    for source, number in _stacked(worse) - _stacked(better):
        if _ready_for(better.end, number) <= _ready_for(worse.end, number):
            continue
        if source != "hand" and better.column != worse.column:
            continue  # The placing is as likely to be what matters.
        for name, ours, theirs in zip(COLUMNS, _without_called(better), _without_called(worse), strict=True):
            if name != source and _lies_free_on_others(better.end, number, ours) and (under := _under(number, theirs)):
                label = worse.end.rules.label(number)
                advice = (
                    f"Keep this {label} off the stack" if source == "hand" else f"Hold the lift from column {source[1]}"
                )
                why = _holds_up(worse.end, number, under)
                return f"{advice}: the {label} in column {name[1]} needs that place, since {why}."
    return None


def _lies_free_on_others(board: Board, number: int, column: tuple[int, ...]) -> bool:
    """A place on a stack is seldom worth keeping for a counter that is itself shut in."""
    under = _under(number, column)
    return bool(under) and not any(blocks(board, upper, number) for upper in column[len(under) + 1 :])


def _ready_for(board: Board, number: int) -> int:
    return sum(wanted[:1] == (number,) for wanted in still_wanted(board))


def scores(better: Turn, worse: Turn) -> str | None:
    if better.column is not None or not _is_waiting(worse) or not better.number:
        return None
    board, number = better.end, better.number
    # Where the stacks differ, it may also pay to leave the place for a counter from the box.
    if any(number in column for column in board.columns) or (number in board.in_box() and not board.rules.stacks_alike):
        return None
    label = board.rules.label(number)
    return f"On a stack the {label} scores now, and no other {label} is waiting in a column for that place."
