"""The three levels behind one function. A bot is handed its board and nothing else, so it cannot read the order."""

from collections.abc import Iterator, Sequence
from random import Random

from numerica_protocol.board import Board, Move
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import Level
from numerica_server.strategy.club import club_turn
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.memo import Memo


def take_turn(level: Level, board: Board, memo: bytes | None, random: Random) -> tuple[list[Move], bytes | None]:
    """All the moves for the call in hand, and the memo to hand back at the next. A stale memo does no harm."""
    match level:
        case "leaflet":
            return leaflet_moves(board), None
        case "club":
            moves, kept = club_turn(board, Memo.read(memo), random)
        case "expert":
            moves, _, _, kept = Expert(board.rules).turn(board, Memo.read(memo))
    return moves, kept and bytes(kept)


def play_round(level: Level, rules: RuleSet, order: Sequence[int], random: Random) -> Iterator[Board]:
    """The board after each call."""
    board, memo = Board.empty(rules), None
    for number in order:
        board = board.holding(number)
        moves, memo = take_turn(level, board, memo, random)
        board = board.play_all(moves)
        yield board


def round_score(level: Level, rules: RuleSet, order: Sequence[int], random: Random) -> int:
    *_, board = play_round(level, rules, order, random)
    return board.score
