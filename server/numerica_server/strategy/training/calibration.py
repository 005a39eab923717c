"""Fitting the factors that turn the net's chances into those of the expert, who searches and so wins more often."""

from collections.abc import Sequence
from random import Random

import numpy as np

from numerica_protocol.board import Board
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.bots import play_round
from numerica_server.strategy.evaluator import Evaluator
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.neural_net import UNCALIBRATED, Floats, calibration_terms, sigmoid
from numerica_server.strategy.training.playing_on import play_on

SLIPS = 0.1
"""The share of a careless player's counters that go to a column at random. The leaflet places the rest."""
SURE_KEPT = 0.1
"""Of hints that are all but sure either way, which are many and tell little."""


def sample_hint(evaluator: Evaluator, random: Random) -> tuple[Floats, float]:
    """The terms for the chance in a hint to a beginner, and what came of it. The model must be uncalibrated."""
    rules = evaluator.rules
    while True:
        order, call = random.sample(rules.box, rules.calls), random.randrange(1, rules.calls - 1)
        board = _beginners_board(rules, order[:call], random).holding(order[call])
        hint = Expert(rules, evaluator.model).study(board)
        if hint.chance and random.random() < SURE_KEPT + 4 * hint.chance * (1 - hint.chance):
            _, won, luck = play_on(evaluator, board, hint, order[call + 1 :])
            return calibration_terms(hint.chance, board.calls_left), won - luck


def _beginners_board(rules: RuleSet, calls: Sequence[int], random: Random) -> Board:
    player = random.choice(("leaflet", "careless", "club"))
    if player == "club":
        *_, board = play_round("club", rules, calls, random)
        return board
    board = Board.empty(rules)
    for number in calls:
        board = board.holding(number)
        slip = random.choice([move for move in board.legal_moves() if not move.is_lift])
        board = board.play_all([slip] if random.random() < SLIPS * (player == "careless") else leaflet_moves(board))
    return board


def fit(samples: Sequence[tuple[Floats, float]]) -> Floats:
    """Logistic regression by Newton's method, held slightly towards no change so that few samples do no harm."""
    terms = np.array([row for row, _ in samples], np.float32).reshape(-1, len(UNCALIBRATED))
    won = np.array([outcome for _, outcome in samples], np.float32)
    factors = UNCALIBRATED.copy()
    for _ in range(50):
        chances = sigmoid(terms @ factors)
        slope = terms.T @ (chances - won) + factors - UNCALIBRATED
        curvature = (terms.T * (chances * (1 - chances))) @ terms + np.eye(len(factors))
        factors -= np.linalg.solve(curvature, slope) / 2
    return factors
