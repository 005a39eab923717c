"""Seeded boards from cheap play, and games small enough to search in full."""

from functools import cache
from random import Random

from numerica_protocol.board import Board
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import RuleSet

TINY_ALIKE = RuleSet("tiny", ((1, 2, 3, 4),) * 4, starters=0, must_stack=(1,), letters=False)
TINY_MIXED = RuleSet("mixed", ((1, 2, 3, 4, 5), (5, 3, 1, 2), (2, 4, 1, 5), (4, 3, 5)), 1, must_stack=(), letters=False)


def random_turn(board, random):
    """Legal moves until the counter is placed, and then perhaps some lifts."""
    made = []
    while board.hand or (board.lifts() and random.random() < 0.7):
        made.append(random.choice(board.legal_moves()))
        board = board.play(made[-1])
    return made


def sloppy_round(rules, seed, slips=0.3):
    """Each call's board with its counter in hand, and the moves made: the leaflet's, or at times random ones."""
    random, board = Random(seed), Board.empty(rules)
    for number in random.sample(rules.box, rules.calls):
        board = board.holding(number)
        made = random_turn(board, random) if random.random() < slips else leaflet_moves(board)
        yield board, made
        board = board.play_all(made)


@cache
def can_be_perfect(board):
    """With any calls at all, by trying every call and every legal move."""
    afters = [board.play(move) for move in board.legal_moves()]
    afters += [] if board.hand else [board.holding(number) for number in board.in_box()]
    return board.score == board.rules.perfect or any(
        can_be_perfect(after._replace(columns=tuple(sorted(after.columns)))) for after in afters
    )
