"""A hint: the expert's turn, and why it is better than the turn that a person would most likely make instead."""

from numerica_protocol.board import Board
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire.study import Advice, Reason
from numerica_server.strategy import reasons
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.judge import Judge
from numerica_server.strategy.turns import Turn, shape


def hint(board: Board) -> Advice:
    expert = Expert(board.rules)
    best = expert.study(board)
    return Advice(moves=best.moves, chance=round(best.chance, 4), reason=_reason(Judge(expert, board, best)))


def rival(judge: Judge) -> Turn | None:
    """The leaflet's turn where that really differs, and otherwise the next best place."""
    ours = judge.turn
    usual = Turn.of(ours.start, leaflet_moves(ours.start))
    if not ours.number:
        return next((turn for turn in (usual, ours.cut(0)) if shape(turn.end) != shape(ours.end)), None)
    placed = ours.to_placing
    same_place = shape(usual.to_placing.end) == shape(placed.end) or usual.column == ours.column is not None
    if shape(usual.end) != shape(ours.end) and (not same_place or reasons.simple_reason(ours, usual)):
        return usual
    ready = placed.cut(len(placed.moves) - 1)
    placings = [ready.then(move) for move in ready.end.legal_moves() if not move.is_lift]
    others = {shape(turn.end): turn for turn in reversed(placings)}  # Of equal places, the first is named.
    del others[shape(placed.end)]
    return min(others.values(), key=lambda turn: judge.cost(judge.glance(turn.end)), default=None)


def _reason(judge: Judge) -> Reason | None:
    ours, other = judge.turn, rival(judge)
    if other is None:
        return reasons.no_choice(ours) if ours.number else None
    if simple := reasons.simple_reason(ours, other):
        return simple
    return reasons.judgement(ours, other) if judge.is_costly(other.end) else reasons.close(ours, other)
