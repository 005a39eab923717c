"""The expert: its turn as a bot, and its opinion of anybody's board."""

from collections.abc import Iterable
from typing import NamedTuple

from numerica_protocol.board import Board, Move
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.evaluator import Evaluator, Model, Option, model_for, shortlist
from numerica_server.strategy.initial_plans import adapted, initial_plans
from numerica_server.strategy.last_call import best_finish
from numerica_server.strategy.look_ahead import look_ahead
from numerica_server.strategy.memo import Memo, carry_out, in_order, stack_order
from numerica_server.strategy.neural_net import Weights
from numerica_server.strategy.plans import Draft, Plan, trace_waits
from numerica_server.strategy.search import explore, openings, ranked, with_tail_trades

TRIES = 4
"""First plans for a board that has none."""
REPLANS = 2
"""Fresh plans for a board whose own plan has just lost slots."""
SETBACK_A_REPLAN, MOST_REPLANS = 0.015, 8
"""A setback is the chance that a call costs if the plan is kept."""
LEAST_SETBACK, SHARE_OF_RISK, FEW_REPLANS = 0.001, 0.25, 3
"""In a round that was all but won, even a small setback is worth a few fresh plans."""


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
        options = self._options([memo.plan], board.hand)
        # The formula is too slow to think further with. Nor is a finished board for the net to judge.
        thinks_further = isinstance(self._model, Weights) and board.calls_left > 1
        tries = REPLANS if options[0].lost and options[0].lost > trace_waits(memo.plan)[0] else 0
        if thinks_further:
            tries = max(tries, self._replans(memo.plan, options[0]))
        if tries:
            options = ranked(options + self._options(initial_plans(in_order(board, memo.order), tries), board.hand))
        if thinks_further:
            options = with_tail_trades(self._evaluator, options) if tries else options
            return self._opinion(board, memo.order, look_ahead(self._evaluator, options))
        return self._opinion(board, memo.order, options[0])

    def study(self, board: Board, earlier: Iterable[Memo | None] = (), tries: int = TRIES) -> Opinion:
        """Plan afresh, and also from the memos of `earlier` boards that are much like this one."""
        if not board.calls_left:
            moves = best_finish(board)
            score = board.play_all(moves).score
            return Opinion(moves, float(score == board.rules.perfect), score)
        order = stack_order(board)
        seen = in_order(board, order)
        plans = initial_plans(seen, tries) + [adapted(memo.plan, seen) for memo in earlier if memo]
        return self._opinion(board, order, self._options(plans, board.hand)[0])

    def _replans(self, plan: Plan, best: Option) -> int:
        """A call that is bad for one plan may suit a quite different one, so the worse it is, the more are tried."""
        risk = 1 - best.win
        if risk < LEAST_SETBACK:
            return 0
        setback = self._evaluator.value(shortlist([Draft(plan)], set()))[0].win - best.win
        least = FEW_REPLANS if setback > max(LEAST_SETBACK, risk * SHARE_OF_RISK) else 0
        return min(max(int(setback / SETBACK_A_REPLAN), least), MOST_REPLANS)

    def _options(self, plans: list[Plan], hand: int | None) -> list[Option]:
        starts = (openings(self._rules, plan, hand) for plan in dict.fromkeys(plans))
        return ranked([option for drafts in starts for option in explore(self._evaluator, drafts)])

    def _opinion(self, board: Board, order: bytes, best: Option) -> Opinion:
        moves, memo = carry_out(best.draft, order)
        chance = self._model.chance(best.win, board.calls_left) if isinstance(self._model, Weights) else best.win
        return Opinion(moves, 0.0 if best.lost else chance, best.share * board.rules.perfect, memo)
