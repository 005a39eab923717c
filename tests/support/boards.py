from numerica_protocol.board import Board, Move
from tests.support.games import NUMERICA


def board(columns="| | |", stacks=None, hand=None, rules=NUMERICA):
    """A position drawn as text: board("13 9 | 12 | | 4", stacks="2 0 0 0")."""
    heights = tuple(map(int, stacks.split())) if stacks else Board.empty(rules).stacks
    return Board(rules, tuple(tuple(map(int, column.split())) for column in columns.split("|")), heights, hand)


def moves(text):
    """moves("hand-c1 c2-s3")"""
    return [Move(*move.split("-")) for move in text.split()]


LEAFLET_EXAMPLE = board("13 12 11 10 6 | 13 9 10 8 6 | 10 10 9 7 5 | 12 3 4 3 2", stacks="1 0 0 0")
