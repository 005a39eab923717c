"""A round gone through call by call, knowing no more at each than its player did."""

from collections.abc import Iterator
from typing import NamedTuple

from numerica_protocol.board import Board
from numerica_protocol.files.record import Step, was_placed_for
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import CostlyMove, OutOfReach, ParSplit, Review
from numerica_server.strategy.expert import Expert, Opinion
from numerica_server.strategy.judge import SLIGHT, Judge
from numerica_server.strategy.par_split import split_from_par
from numerica_server.strategy.puzzle import make_puzzle
from numerica_server.strategy.reasons import why_costly
from numerica_server.strategy.solver.reach import first_out_of_reach, within_reach
from numerica_server.strategy.turns import Turn, few_tries

COSTLIEST = 3
SHARP_FALL = 0.1
"""In the chance of a perfect score, from one call to the next."""


class Judged(NamedTuple):
    call: int
    """Counted from 1."""
    turn: Turn
    is_own: bool
    """False if the counter was placed for the player."""
    judge: Judge
    opinion: Opinion

    @property
    def cost(self) -> float:
        return self.judge.cost(self.opinion)

    @property
    def points(self) -> float:
        return self.judge.best.score - self.opinion.score

    @property
    def is_costly(self) -> bool:
        return self.is_own and self.turn.end.hand is None and self.cost > SLIGHT


def review(rules: RuleSet, order: list[int], played: list[list[Step]], expert_score: int) -> Review:
    """`played` has the moves made during each call. It may stop short of the round's end, and no later call is read."""
    expert = Expert(rules)
    return summed_up(expert, rules, list(judged_calls(expert, rules, order, played)), expert_score)


def summed_up(expert: Expert, rules: RuleSet, calls: list[Judged], expert_score: int) -> Review:
    costly = sorted((call for call in calls if call.is_costly), key=lambda call: call.cost, reverse=True)
    placed = [call for call in calls if call.turn.end.hand is None]
    return Review(
        chances=[round(call.opinion.chance, 4) for call in calls],
        costliest=[_costly_move(expert, call) for call in costly[:COSTLIEST]],
        expert_score=expert_score,
        split=_split(placed, expert_score) if len(placed) == rules.calls else None,
        out_of_reach=_out_of_reach(placed),
    )


def judged_calls(expert: Expert, rules: RuleSet, order: list[int], played: list[list[Step]]) -> Iterator[Judged]:
    board = Board.empty(rules)
    mine = expert.study(board, tries=1)
    for index, (number, steps) in enumerate(zip(order, played, strict=False), 1):
        turn = Turn.of(board.holding(number), [move for move, _ in steps])
        judge = Judge(expert, turn.start, _best_after(expert, mine, turn.start))
        board, mine = turn.end, judge.opinion(turn.end)
        yield Judged(index, turn, not was_placed_for(steps), judge, mine)
        if board.hand is not None:
            return


def _best_after(expert: Expert, before: Opinion, board: Board) -> Opinion:
    """The last plan may fail on a board whose player put off its lifts, so a sharp fall is checked with a fresh one."""
    best = expert.study(board, [before.memo], tries=0)
    return expert.study(board, [before.memo], tries=1) if best.chance < before.chance - SHARP_FALL else best


def _costly_move(expert: Expert, call: Judged) -> CostlyMove:
    best = call.judge.best
    return CostlyMove(
        index=call.call,
        board=BoardView.of(call.turn.start),
        played=list(call.turn.moves),
        better=best.moves,
        chance=round(call.opinion.chance, 4),
        better_chance=round(best.chance, 4),
        points=round(max(0, call.points), 1),
        reason=why_costly(call.judge.turn, call.turn),
        puzzle=make_puzzle(expert, call.judge, call.turn),
    )


def _split(calls: list[Judged], par: int) -> ParSplit:
    # Moves that seem to gain are counted too, so that the expert's small errors cancel out.
    own, others = (sum(call.points for call in calls if call.is_own == is_own) for is_own in (True, False))
    by_choices = max(0, own) if any(call.is_own for call in calls) else None
    return split_from_par(calls[-1].turn.end.score, par, by_choices, max(0, others))


def _out_of_reach(calls: list[Judged]) -> OutOfReach | None:
    if not (found := first_out_of_reach([call.turn.end for call in calls])):
        return None
    call, is_first = calls[found[0]], found[1]
    start = call.turn.start
    perfect, label = start.rules.perfect, start.rules.label(call.turn.number)
    if not is_first:
        text = f"By the end of call {call.call}, {perfect} was out of reach, whatever was called next."
    else:
        text = f"Call {call.call} is where {perfect} went out of reach: after it, no calls could have saved you."
        others = few_tries(start)
        if others and all(within_reach(turn.end) == "no" for turn in others):
            text += f" The {label} had no safe place left."
    return OutOfReach(index=call.call, first=is_first, text=text)
