"""What a turn costs beside the expert's own."""

from collections.abc import Hashable

from numerica_protocol.board import Board
from numerica_server.strategy.expert import Expert, Opinion
from numerica_server.strategy.memo import Memo
from numerica_server.strategy.plans import Plan
from numerica_server.strategy.turns import Turn, shape

SLIGHT = 0.03
"""A smaller cost may be the expert's own error, so nobody is blamed for it."""


class Judge:
    """For one board, on which the expert's opinion is `best`."""

    def __init__(self, expert: Expert, board: Board, best: Opinion) -> None:
        self.best, self.turn = best, Turn.of(board, best.moves)
        self._expert = expert
        # A lift that is put off can still be made before the next placing, so it loses nothing.
        on_the_way = self.turn.boards[len(self.turn.to_placing.moves) :] if board.calls_left else self.turn.boards[-1:]
        self._as_good = set(map(shape, on_the_way))
        self._opinions: dict[Hashable, Opinion] = {}

    def glance(self, end: Board) -> Opinion:
        """A quick opinion of the board that a turn ends with. It may be too low."""
        if shape(end) in self._as_good:
            return self.best._replace(moves=[], memo=self._rearranged(end))
        return self._expert.study(end, [self.best.memo], tries=0)

    def opinion(self, end: Board) -> Opinion:
        """Boards of one shape get one opinion."""
        if (key := shape(end)) not in self._opinions:
            self._opinions[key] = self._considered(end)
        return self._opinions[key]

    def cost(self, opinion: Opinion) -> float:
        """The chance of a perfect score that it gives away, plus the share of that score."""
        return self.best.chance - opinion.chance + (self.best.score - opinion.score) / self.turn.start.rules.perfect

    def is_costly(self, end: Board) -> bool:
        return self.cost(self.opinion(end)) > SLIGHT

    def _considered(self, end: Board) -> Opinion:
        """The expert's plan may not suit another board, so one that seems costly gets plans of its own."""
        opinion = self.glance(end)
        if self.cost(opinion) > SLIGHT:
            opinion = min(opinion, self._expert.study(end, tries=1), key=self.cost)
        if self.cost(opinion) > SLIGHT and opinion.chance == 0 < self.best.chance:
            opinion = min(opinion, self._expert.study(end, tries=2), key=self.cost)
        return opinion

    def _rearranged(self, end: Board) -> Memo | None:
        """The expert's memo, for a board that may have the same columns in another order."""
        memo = self.best.memo
        if memo is None:
            return None
        twin = next(board for board in reversed(self.turn.boards) if shape(board) == shape(end))
        ours, theirs = (sorted(range(4), key=board.columns.__getitem__) for board in (end, twin))
        columns = [memo.plan.columns[theirs[ours.index(column)]] for column in range(4)]
        return memo._replace(plan=Plan.of(memo.plan.heights, columns))
