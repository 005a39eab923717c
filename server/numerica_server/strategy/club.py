"""The club player, who plays like a good human.

It sees what would shut a counter in, likes to stack, misjudges close choices, and thinks again only when its plan
has already gone wrong.
"""

from random import Random

from numerica_protocol.board import Board, Move
from numerica_server.strategy.finishing import best_finish
from numerica_server.strategy.judge import Judge, Option, screen
from numerica_server.strategy.memo import Memo, carry_out, in_order, stack_order
from numerica_server.strategy.net import logit, shipped
from numerica_server.strategy.plans import trace_waits
from numerica_server.strategy.promising import first_plans
from numerica_server.strategy.search import placings

BLUR = {"numerica": 0.278, "calculation": 0.295}
"""The error of its judgement, in log-odds of the score. Set so that it wins one round in three, and two in three."""
SPOILED_BLUR = 0.03
"""Its error once 52 is out of reach, when choices differ less."""
HASTE = 1.0
"""How much it likes a move that scores at once, in units of its error."""


def club_turn(board: Board, memo: Memo | None, random: Random) -> tuple[list[Move], Memo | None]:
    if not board.calls_left:
        return best_finish(board), None
    rules = board.rules
    order, plan = memo if memo and memo.fits(board) else _planned(board)

    def appeal(option: Option) -> float:
        scores = sum(option.plan.heights) > board.score
        blur = SPOILED_BLUR if option.lost else BLUR[rules.game]
        return logit(option.share) + blur * (random.gauss() + HASTE * scores)

    choice = max(Judge(rules, shipped(rules).net).value(screen(placings(rules, plan, board.hand), set())), key=appeal)
    moves, kept = carry_out(choice.draft, order)
    spoiled = choice.lost > trace_waits(plan)[0]
    return moves, None if spoiled else kept


def _planned(board: Board) -> Memo:
    order = stack_order(board)
    return Memo(order, min(first_plans(in_order(board, order), 2), key=lambda plan: trace_waits(plan)[0]))
