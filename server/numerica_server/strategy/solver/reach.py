"""Can a board in the middle of a round still make a perfect score, if the calls come as kindly as they can?

The kindest calls bring each counter just when a stack wants it, so nothing more goes in a column, and only the order
of the lifts is left to search. Time runs both ways in that search: backwards it fills the columns from full stacks,
and so meets a knot at the head of a column as soon as the forward search meets one at its end.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from numerica_protocol.board import STACKS, Board
from numerica_protocol.game_file import LARGEST_NUMBER

Verdict = Literal["yes", "no", "unknown"]
Piles = tuple[tuple[int, ...], ...]

MOST_STATES = 1500
"""For each direction. A count, unlike a time, gives the same answer on every machine."""


class _State(NamedTuple):
    wanted: Piles
    """For each stack, the numbers that it has yet to take."""
    lying: Piles
    """For each column, its counters in the order in which they leave."""
    box: tuple[int, ...]
    """Copies, by number."""


def within_reach(board: Board, most_states: int = MOST_STATES) -> Verdict:
    """ "yes" and "no" are proved. The hand must be empty."""
    in_box = board.in_box()
    box = tuple(in_box[number] for number in range(LARGEST_NUMBER + 1))
    wanted = tuple(map(board.to_come, range(len(STACKS))))
    searches = (
        _search(_State(wanted, _turned(board.columns), box)),
        _search(_State(_turned(wanted), board.columns, box)),
    )
    for _ in range(most_states):
        for search in searches:
            if verdict := next(search):
                return verdict
    return "unknown"


def first_out_of_reach(boards: Sequence[Board]) -> tuple[int, bool] | None:
    """Of the boards of one round, the earliest that is found to be out of reach, and whether the one before is not.

    A board that is out of reach leads only to others that are, so this can halve its way there.
    """
    if not boards or within_reach(boards[-1]) != "no":
        return None
    low, high, is_first = -1, len(boards) - 1, True
    while high - low > 1:
        middle = (low + high) // 2
        if (verdict := within_reach(boards[middle])) == "no":
            high = middle
        else:
            low, is_first = middle, verdict == "yes"
    return high, is_first


def _turned(piles: Piles) -> Piles:
    return tuple(pile[::-1] for pile in piles)


def _search(start: _State) -> Iterator[Verdict | None]:
    """Depth first. It yields None after each state, and at last its verdict."""
    pending, seen = [start], set[tuple[Piles, Piles]]()
    while pending:
        state = pending.pop()
        if not any(state.lying):
            yield "yes"
        for _, after in sorted(_lifts(state), reverse=True):
            if after[:2] not in seen:
                seen.add(after[:2])
                pending.append(after)
        yield None
    yield "no"


def _lifts(state: _State) -> Iterator[tuple[int, _State]]:
    """Each lift that the box can lead up to, with how many counters that takes. They are never needed sooner."""
    wanted, lying, box = state
    for stack, numbers in enumerate(wanted):
        if numbers in wanted[:stack]:
            continue
        left = list(box)
        for taken, number in enumerate(numbers):
            for column, counters in enumerate(lying):
                if counters and counters[0] == number:
                    stacks = tuple(sorted((*wanted[:stack], numbers[taken + 1 :], *wanted[stack + 1 :])))
                    yield taken, _State(stacks, (*lying[:column], counters[1:], *lying[column + 1 :]), tuple(left))
            if not left[number]:
                break
            left[number] -= 1
