"""A review with set verdicts, so that no test of a screen depends on the expert's choices."""

from pathlib import Path

import pytest

from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import CostlyMove, OutOfReach, ParSplit, Puzzle, PuzzleAnswer, Reason, Review
from numerica_server.strategy.service import StrategyService
from tests.support.boards import board, moves

KEPT_FILE = Path(__file__).parents[1] / "fixtures" / "puzzles-v1.json"
"""The two puzzles of REVIEW, of which the first is solved, and then one of Calculation with a choice of stacks."""
SHUTS_IN = "In column 1 the 9 would shut in a 5, which the stacks want first. Column 3 shuts nothing in."
HOLD = "Hold the lift from column 1: the 7 in column 2 needs that place, since it shuts in a 3."


def answer(made, text, *, good=False, played=False):
    return PuzzleAnswer(moves=moves(made), good=good, played=played, reason=Reason(kind="set", text=text))


def costly(index, start, question, *answers):
    view, played = BoardView.of(start), next(each for each in answers if each.played)
    figures = {"chance": 0.4, "better_chance": 0.9, "points": 5}
    puzzle = Puzzle(board=view, question=question, answers=list(answers))
    return CostlyMove(
        index=index,
        board=view,
        played=played.moves,
        better=answers[0].moves,
        reason=played.reason,
        puzzle=puzzle,
        **figures,
    )


PLACING = costly(
    3,
    board("5 | 6 | |", hand=9),
    "Find the better place for the 9.",
    answer("hand-c3", SHUTS_IN, good=True),
    answer("hand-c1", SHUTS_IN, played=True),
    answer("hand-c2", "Column 2 would shut in a 6."),
    answer("hand-c4", "It comes to the same as the expert's move.", good=True),
)
LIFTING = costly(
    10,
    board("7 | 3 7 12 | |")._replace(stacks=(6, 0, 0, 0)),
    "Make a better lift, or wait for the next call.",
    answer("", HOLD, good=True),
    answer("c1-s1", HOLD, played=True),
)
REVIEW = Review(
    chances=[0.9] * 2 + [0.4] * 27 + [0] * 23,
    costliest=[PLACING, LIFTING],
    expert_score=52,
    split=ParSplit(choices=10, placed_for=0, luck=3, text="Unlucky calls cost you 3 more."),
    out_of_reach=OutOfReach(index=30, first=True, text="Call 30 is where 52 went out of reach."),
)


@pytest.fixture
def set_review(monkeypatch):
    async def review(*_, **__):
        return REVIEW

    monkeypatch.setattr(StrategyService, "review", review)
