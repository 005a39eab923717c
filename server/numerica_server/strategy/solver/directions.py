"""The two directions of the search. Sets of calls are integers, with a bit for each call."""

from collections.abc import Hashable, Iterator, Sequence

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.solver.beam import State, Step

CALL_COST = 0.5
"""For each call that has been made."""


def _crowding(one: int, two: int, three: int) -> float:
    """The cost of the counters that are kept out of at least one, two and three columns."""
    return one + 1.5 * two + 3 * three


class _Deal:
    def __init__(self, rules: RuleSet, order: Sequence[int]) -> None:
        self._rules, self._all = rules, (1 << len(order)) - 1
        self._calls = {number: [call for call, n in enumerate(order) if n == number] for number in rules.numbers}
        self._must_stack = sum(1 << call for number in rules.must_stack for call in self._calls[number])

    def _counters(self, left: int, heights: tuple[int, ...], change: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """Each counter that a stack could gain or lose: its call, the stack, and the heights afterwards."""
        alike = self._rules.stacks_alike
        for stack, height in enumerate(heights):
            place = min(height, height + change)
            if not self._rules.starters <= place < len(self._rules.sequences[stack]):
                continue
            if alike and 0 <= stack - change < len(heights) and heights[stack - change] == height:
                continue
            after = (*heights[:stack], height + change, *heights[stack + 1 :])
            for call in self._calls[self._rules.sequences[stack][place]]:
                if left >> call & 1:
                    yield call, stack, after


class Forwards(_Deal):
    """A counter's column is chosen only when it is lifted. Until then the state has, for each column, the waiting
    counters that cannot be in it, because they would have covered a counter that was lifted from there."""

    backwards = False

    def __init__(self, rules: RuleSet, order: Sequence[int]) -> None:
        super().__init__(rules, order)
        self.start: State = self._all, (rules.starters,) * 4, (0,) * 4

    def steps(self, state: State) -> Iterator[tuple[Step, State]]:
        left, heights, barred = state
        called = (1 << (self._all ^ left).bit_length()) - 1
        for call, stack, after in self._counters(left, heights, 1):
            bit = 1 << call
            if bit > called:
                if not left & self._must_stack & bit - 1:
                    yield (call, stack, None), (left ^ bit, after, barred)
                continue
            covering = left & called & -2 * bit
            for column, calls in enumerate(barred):
                if not calls & bit:
                    sets = [calls & ~bit for calls in barred]
                    sets[column] |= covering
                    if not sets[0] & sets[1] & sets[2] & sets[3]:
                        yield (call, stack, column), (left ^ bit, after, tuple(sets))

    def cost(self, state: State) -> float:
        left, _, (a, b, c, d) = state
        once, twice, thrice = a | b | c | d, a & b | c & d | (a | b) & (c | d), a & b & (c | d) | c & d & (a | b)
        calls = (self._all ^ left).bit_length()
        return CALL_COST * calls + _crowding(once.bit_count(), twice.bit_count(), thrice.bit_count())

    def kind(self, state: State) -> Hashable:
        return state[1]


class Backwards(_Deal):
    """From the full stacks back to the start. The state has the counters that lie in each column at that moment."""

    backwards = True

    def __init__(self, rules: RuleSet, order: Sequence[int]) -> None:
        super().__init__(rules, order)
        self.start: State = self._all, tuple(map(len, rules.sequences)), (0,) * 4

    def steps(self, state: State) -> Iterator[tuple[Step, State]]:
        left, heights, columns = state
        for call, stack, after in self._counters(left, heights, -1):
            bit = 1 << call
            if left < 2 * bit:
                called = (1 << (left ^ bit).bit_length()) - 1
                yield (call, stack, None), (left ^ bit, after, tuple(calls & called for calls in columns))
            elif not bit & self._must_stack:
                for column, calls in enumerate(columns):
                    if calls < bit:
                        sets = (*columns[:column], calls | bit, *columns[column + 1 :])
                        yield (call, stack, column), (left ^ bit, after, sets)

    def cost(self, state: State) -> float:
        left, _, columns = state
        four, three, two, one = ((left & (1 << calls.bit_length()) - 1).bit_count() for calls in sorted(columns))
        return CALL_COST * left.bit_length() + _crowding(one, two, three + 2 * four)

    def kind(self, state: State) -> Hashable:
        return state[0].bit_length()
