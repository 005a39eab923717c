"""Whole rounds worked out beforehand, so that the load tester spends its time on sockets and not on thinking."""

import random
from functools import cache
from typing import NamedTuple

from numerica_protocol.board import COLUMNS, Board, Move
from numerica_protocol.deals import numbered_deal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import DEFAULT_GAME, rules_of

WHIM = 0.1
"""How often a player picks a column at random, so that boards and scores differ."""


class Script(NamedTuple):
    order: list[int]
    moves: list[list[Move]]
    """For each call. The placing comes last, except on the last call, where the closing lifts follow it."""
    score: int


@cache
def script(deal: int, style: int) -> Script:
    rules = rules_of(DEFAULT_GAME)
    order, board, whims = numbered_deal(rules, deal), Board.empty(rules), random.Random(style)
    by_call = []
    for number in order:
        board = board.holding(number)
        moves = leaflet_moves(board)
        if board.calls_left:
            del moves[[move.source for move in moves].index("hand") + 1 :]
            if moves[-1].target in COLUMNS and whims.random() < WHIM:
                moves[-1] = Move("hand", whims.choice(COLUMNS))
        board = board.play_all(moves)
        by_call.append(moves)
    return Script(order, by_call, board.score)
