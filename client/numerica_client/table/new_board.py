"""A board that belongs to no room, for scripts."""

from numerica_protocol.board import Board
from numerica_protocol.rules import DEFAULT_GAME, rules_of


def new_board(game: str = DEFAULT_GAME) -> Board:
    """As it is before the first call."""
    return Board.empty(rules_of(game))
