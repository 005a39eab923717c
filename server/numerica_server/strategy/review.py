"""A round gone through call by call, knowing no more at each than its player did."""

from numerica_protocol.board import Board, Move
from numerica_protocol.files.record import Step, was_placed_for
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import CostlyMove, Review
from numerica_server.strategy.expert import Expert, Opinion

COSTLIEST = 3
SLIGHT = 0.03
"""A smaller cost may be the expert's own error, so nobody is blamed for it."""


def review(rules: RuleSet, order: list[int], played: list[list[Step]], expert_score: int) -> Review:
    """`played` has the moves made during each call. It may stop short of the round's end.

    Nobody is blamed for a call whose counter was placed for them.
    """
    expert, board = Expert(rules), Board.empty(rules)
    mine = expert.study(board)
    chances, costly = [], []
    for index, (number, steps) in enumerate(zip(order, played, strict=False), 1):
        called, moves = board.holding(number), [move for move, _ in steps]
        better = expert.study(called, [mine.memo], tries=0)
        board = called.play_all(moves)
        mine = _opinion_of(expert, called, board, better, mine)
        chances.append(round(mine.chance, 4))
        if board.hand is not None:
            break
        if not was_placed_for(steps) and _cost(rules, better.chance - mine.chance, better.score - mine.score) > SLIGHT:
            costly.append(_costly(index, called, moves, mine, better))
    costly.sort(key=lambda move: _cost(rules, move.better_chance - move.chance, move.points), reverse=True)
    return Review(chances=chances, costliest=costly[:COSTLIEST], expert_score=expert_score)


def _opinion_of(expert: Expert, called: Board, board: Board, better: Opinion, before: Opinion) -> Opinion:
    """The expert's opinion of the player's board. It has to search harder for a plan that was not its own."""
    if board == called.play_all(better.moves):
        return better
    return expert.study(board, [better.memo, before.memo], tries=2)


def _cost(rules: RuleSet, chance: float, points: float) -> float:
    return chance + points / rules.perfect


def _costly(index: int, called: Board, played: list[Move], mine: Opinion, better: Opinion) -> CostlyMove:
    return CostlyMove(
        index=index,
        board=BoardView.of(called),
        played=played,
        better=better.moves,
        chance=round(mine.chance, 4),
        better_chance=round(better.chance, 4),
        points=round(better.score - mine.score, 1),
    )
