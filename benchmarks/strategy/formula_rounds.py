"""Rounds to fit the risk formula's chances by."""

from collections.abc import Iterator
from random import Random

from numerica_protocol.board import Board
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.evaluator import Model
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.neural_net import Floats, calibration_terms

SLIPS = 0.25
"""Before the expert takes over, this share of the counters goes to a column at random, as if a beginner played."""


def sample_round(rules: RuleSet, model: Model, random: Random) -> Iterator[tuple[Floats, bool]]:
    """The terms for each chance that the expert gave on its way from a careless start, and whether it won.

    The model must be uncalibrated.
    """
    expert = Expert(rules, model)
    order = random.sample(rules.box, rules.calls)
    takeover = random.randrange(rules.calls * 3 // 4)
    board, memo, terms = Board.empty(rules), None, []
    for call, number in enumerate(order):
        board = board.holding(number)
        if call < takeover and random.random() < SLIPS:
            board = board.play(random.choice([move for move in board.legal_moves() if not move.is_lift]))
            continue
        moves, chance, _, memo = expert.turn(board, memo)
        if not chance:
            break
        board = board.play_all(moves)
        if call >= takeover and board.calls_left:
            terms.append(calibration_terms(chance, board.calls_left))
    return ((row, board.score == rules.perfect) for row in terms)
