"""Beam search that knows whether it has been exhaustive."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import itemgetter
from typing import Protocol

Step = tuple[int, int, int | None]
"""A counter reaches a stack: its call from 0, the stack, and the column it waited in, if it did."""
State = tuple[int, tuple[int, ...], tuple[int, ...]]
"""A bit for each call whose counter has no step yet, the heights of the stacks, and a set of calls for each column."""
Trail = tuple[Step, "Trail"] | None
Entry = tuple[float, State, Trail]

SIMILARITY_COST = 6
"""What a state costs for each cheaper one of its kind. The cost is short-sighted, so the beam must stay varied."""


class Direction(Protocol):
    start: State
    backwards: bool

    def steps(self, state: State) -> Iterator[tuple[Step, State]]: ...

    def cost(self, state: State) -> float: ...

    def kind(self, state: State) -> Hashable: ...


def beam_search(direction: Direction, width: int, out_of_time: Callable[[], bool]) -> tuple[list[Step], bool]:
    """The steps to a perfect score in the order of play, or none; and whether no state was dropped."""
    beam: list[Entry] = [(0, direction.start, None)]
    exhaustive = True
    while beam and beam[0][1][0]:
        found: dict[Hashable, Entry] = {}
        for _, state, trail in beam:
            if out_of_time():
                return [], False
            for step, after in direction.steps(state):
                key = after[0], after[1], *sorted(after[2])
                if key not in found:
                    found[key] = direction.cost(after), after, (step, trail)
        exhaustive &= len(found) <= width
        beam = _ranked(direction, found.values())[:width]
    steps = []
    trail = beam[0][2] if beam else None
    while trail:
        step, trail = trail
        steps.append(step)
    return steps if direction.backwards else steps[::-1], exhaustive


def _ranked(direction: Direction, entries: Iterable[Entry]) -> list[Entry]:
    cheaper: Counter[Hashable] = Counter()
    ranked = []
    for cost, state, trail in sorted(entries, key=itemgetter(0)):
        kind = direction.kind(state)
        ranked.append((cost + SIMILARITY_COST * cheaper[kind], state, trail))
        cheaper[kind] += 1
    return sorted(ranked, key=itemgetter(0))
