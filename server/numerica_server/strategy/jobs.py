"""What a worker can be asked. The imports wait until then, so that the server itself never loads NumPy."""

import time
from random import Random

from numerica_protocol.board import Board, Move
from numerica_protocol.deals import numbered_deal
from numerica_protocol.files.record import Step
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import Advice, Level, Review, Solution


def bot_turn(level: Level, board: Board, memo: bytes | None) -> tuple[list[Move], bytes | None]:
    from numerica_server.strategy.bots import take_turn

    return take_turn(level, board, memo, Random())


def advice(board: Board) -> Advice:
    from numerica_server.strategy.hint import hint

    return hint(board)


def review(rules: RuleSet, order: list[int], played: list[list[Step]], expert_score: int) -> Review:
    from numerica_server.strategy.review import review

    return review(rules, order, played, expert_score)


def expert_score(rules: RuleSet, order: list[int]) -> int:
    from numerica_server.strategy.bots import round_score

    return round_score("expert", rules, order, Random(0))


def solve(rules: RuleSet, order: list[int], seconds: float) -> Solution:
    from numerica_server.strategy.solver import solve

    return solve(rules, order, seconds)


def play_deals(level: Level, rules: RuleSet, deals: range) -> tuple[list[int], float]:
    """The scores on numbered deals, which are the same every time, and the CPU seconds that playing them took."""
    from numerica_server.strategy.bots import round_score

    began = time.process_time()
    scores = [round_score(level, rules, numbered_deal(rules, deal), Random(deal)) for deal in deals]
    return scores, time.process_time() - began
