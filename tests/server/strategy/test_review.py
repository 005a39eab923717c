from random import Random

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.leaflet import leaflet_moves
from numerica_server.strategy.bots import take_turn
from numerica_server.strategy.review import review
from tests.support.games import CALCULATION, NUMERICA


def as_steps(played, placed_for=()):
    return [[(move, index in placed_for) for move in moves] for index, moves in enumerate(played, 1)]


def test_the_experts_own_round_has_no_costly_move():
    order, board, memo, played = numbered_deal(CALCULATION, 3), Board.empty(CALCULATION), None, []
    for number in order:
        moves, memo = take_turn("expert", board.holding(number), memo, Random())
        board = board.holding(number).play_all(moves)
        played.append(moves)
    result = review(CALCULATION, order, as_steps(played), 52)
    assert (len(result.chances), result.chances[-1], result.costliest) == (48, 1, [])
    assert result.expert_score == board.score == 52


def test_the_costliest_moves_come_worst_first_beside_better_ones():
    order, boards, played = numbered_deal(NUMERICA, 3), [Board.empty(NUMERICA)], []
    for number in order:
        played.append(leaflet_moves(boards[-1].holding(number)))
        boards.append(boards[-1].holding(number).play_all(played[-1]))
    result = review(NUMERICA, order, as_steps(played), 52)
    assert result.chances[0] > 0.85
    assert result.chances[-1] == 0
    costs = [move.better_chance - move.chance + move.points / 52 for move in result.costliest]
    assert 1 <= len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > 0.2
    for move in result.costliest:
        called = move.board.under(NUMERICA)
        assert called == boards[move.index - 1].holding(order[move.index - 1])
        assert (move.played, move.chance) == (played[move.index - 1], result.chances[move.index - 1])
        assert called.play_all(move.better) != boards[move.index]

    blamed = {move.index for move in result.costliest}
    excused = review(NUMERICA, order, as_steps(played, placed_for=blamed), 52)
    assert not blamed & {move.index for move in excused.costliest}
    assert excused.chances == result.chances
