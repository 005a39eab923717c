"""The expert: its turn as a bot, and its opinion of anybody's board."""

from collections.abc import Iterable
from typing import NamedTuple

from numerica_protocol.board import Board, Move
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.evaluator import Evaluator, Model, Option, model_for
from numerica_server.strategy.initial_plans import adapted, initial_plans
from numerica_server.strategy.last_call import best_finish
from numerica_server.strategy.memo import Memo, carry_out, in_order, stack_order
from numerica_server.strategy.neural_net import Weights
from numerica_server.strategy.plans import Plan, trace_waits
from numerica_server.strategy.search import explore, openings, ranked

TRIES = 4
"""First plans for a board that has none."""
REPLANS = 2
"""Fresh plans for a board whose own plan has just lost slots."""


class Opinion(NamedTuple):
    moves: list[Move]
    chance: float
    """Of a perfect score, after the moves."""
    score: float
    """The expected score."""
    memo: Memo | None = None


class Expert:
    def __init__(self, rules: RuleSet, model: Model | None = None) -> None:
        self._rules, self._model = rules, model or model_for(rules)
        self._evaluator = Evaluator(rules, self._model)

    def turn(self, board: Board, memo: Memo | None) -> Opinion:
        """Go on with the plan in `memo`, if that is a plan of this board."""
        if not board.calls_left or memo is None or not memo.fits(board):
            return self.study(board)
        best = self._best([memo.plan], board.hand)
        if best.lost and best.lost > trace_waits(memo.plan)[0]:
            fresh = initial_plans(in_order(board, memo.order), REPLANS)
            best = ranked([best, self._best(fresh, board.hand)])[0]
        return self._opinion(board, memo.order, best)

    def study(self, board: Board, earlier: Iterable[Memo | None] = (), tries: int = TRIES) -> Opinion:
        """Plan afresh, and also from the memos of `earlier` boards that are much like this one."""
        if not board.calls_left:
            moves = best_finish(board)
            score = board.play_all(moves).score
            return Opinion(moves, float(score == board.rules.perfect), score)
        order = stack_order(board)
        seen = in_order(board, order)
        plans = initial_plans(seen, tries) + [adapted(memo.plan, seen) for memo in earlier if memo]
        return self._opinion(board, order, self._best(plans, board.hand))

    def _best(self, plans: list[Plan], hand: int | None) -> Option:
        return ranked([explore(self._evaluator, openings(self._rules, plan, hand)) for plan in dict.fromkeys(plans)])[0]

    def _opinion(self, board: Board, order: bytes, best: Option) -> Opinion:
        moves, memo = carry_out(best.draft, order)
        chance = self._model.chance(best.win, board.calls_left) if isinstance(self._model, Weights) else best.win
        return Opinion(moves, 0.0 if best.lost else chance, best.share * board.rules.perfect, memo)
