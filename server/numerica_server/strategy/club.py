"""The club player, who plays like a good human.

It sees what would shut a counter in, likes to stack, misjudges close choices, and thinks again only when its plan
has already gone wrong.
"""

from random import Random

from numerica_protocol.board import Board, Move
from numerica_server.strategy.evaluator import Evaluator, Option, model_for, shortlist
from numerica_server.strategy.initial_plans import initial_plans
from numerica_server.strategy.last_call import best_finish
from numerica_server.strategy.memo import Memo, carry_out, in_order, stack_order
from numerica_server.strategy.neural_net import logit
from numerica_server.strategy.plans import trace_waits
from numerica_server.strategy.risk import RiskFormula
from numerica_server.strategy.search import placings, variations

NOISE = {"numerica": 0.278, "calculation": 0.315}
"""The error of its judgement, in log-odds of the score. Set so that it wins one round in three, and two in three."""
FORMULA_NOISE = 0.02
"""Its error in a game with no trained net. With much more it falls below the leaflet in a short game."""
LOST_NOISE = 0.03
"""Its error once a perfect score is out of reach, when choices differ less."""
STACKING_BIAS = 1.0
"""How much it likes a move that scores at once, in units of its error."""


def club_turn(board: Board, memo: Memo | None, random: Random) -> tuple[list[Move], Memo | None]:
    if not board.calls_left:
        return best_finish(board), None
    rules = board.rules
    order, plan = memo if memo and memo.fits(board) else _planned(board)

    def appeal(option: Option) -> float:
        scores = sum(option.plan.heights) > sum(plan.heights)
        noise = LOST_NOISE if option.lost else NOISE.get(rules.game, FORMULA_NOISE)
        return logit(option.share) + noise * (random.gauss() + STACKING_BIAS * scores)

    evaluator = Evaluator(rules, model_for(rules))
    choice = max(evaluator.value(shortlist(placings(rules, plan, board.hand), set())), key=appeal)
    if isinstance(evaluator.model, RiskFormula):
        # The formula sees less than a net. Without one round of trades it would be no better than the leaflet.
        choice = max(evaluator.value(shortlist([choice.draft, *variations(rules, choice.draft)], set())), key=appeal)
    moves, kept = carry_out(choice.draft, order)
    spoiled = choice.lost > trace_waits(plan)[0]
    return moves, None if spoiled else kept


def _planned(board: Board) -> Memo:
    order = stack_order(board)
    return Memo(order, min(initial_plans(in_order(board, order), 2), key=lambda plan: trace_waits(plan)[0]))
