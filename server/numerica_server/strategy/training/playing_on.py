"""What comes of a hint when the expert plays on from it, and how much of that was luck.

A call's luck is what it made of the chance, less what all the counters in the box would have made of it on average.
Its mean is 0, however wrong the net is. So `won - luck` has the mean of `won`, and far less spread.
"""

from collections.abc import Sequence
from typing import NamedTuple

from numerica_protocol.board import Board
from numerica_server.strategy.evaluator import Evaluator
from numerica_server.strategy.expert import Expert, Opinion
from numerica_server.strategy.look_ahead import replies
from numerica_server.strategy.neural_net import Weights

DECIDED = 0.995
"""Above this chance, a call's luck is too small to be worth working out."""


class Outcome(NamedTuple):
    score: int
    won: bool
    luck: float


def play_on(evaluator: Evaluator, board: Board, hint: Opinion, calls: Sequence[int]) -> Outcome:
    """`hint` is the expert's opinion of the board, and `calls` are all that are still to come."""
    expert, opinion, luck = Expert(board.rules, evaluator.model), hint, 0.0
    for number in calls:
        board = board.play_all(opinion.moves).holding(number)
        if opinion.memo and board.calls_left and 0 < opinion.chance < DECIDED:
            chances = _chances_by_call(evaluator, opinion, board.calls_left)
            luck += chances[number][1] - sum(share * chance for share, chance in chances.values())
        opinion = expert.turn(board, opinion.memo)
    score = board.play_all(opinion.moves).score
    return Outcome(score, score == board.rules.perfect, luck)


def _chances_by_call(evaluator: Evaluator, opinion: Opinion, calls_left: int) -> dict[int, tuple[float, float]]:
    assert opinion.memo
    model, chances = evaluator.model, {}
    for number, (share, reply) in replies(evaluator, opinion.memo.plan, opinion.chance).items():
        chance = model.chance(reply.win, calls_left) if isinstance(model, Weights) else reply.win
        chances[number] = share, 0.0 if reply.lost else chance
    return chances
