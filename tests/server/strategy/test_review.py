from random import Random

import pytest

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.lifting import play_out
from numerica_server.strategy.bots import take_turn
from numerica_server.strategy.expert import Expert
from numerica_server.strategy.judge import Judge
from numerica_server.strategy.par_split import split_from_par
from numerica_server.strategy.review import review
from numerica_server.strategy.solver.reach import within_reach
from numerica_server.strategy.turns import shape
from tests.support.boards import board, moves
from tests.support.games import CALCULATION, JUNIOR, NUMERICA, ZIGZAG
from tests.support.positions import sloppy_round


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


def sloppy_review(rules, seed, calls=None, placed_for=()):
    turns = list(sloppy_round(rules, seed))
    order, played = [start.hand for start, _ in turns], as_steps([made for _, made in turns], placed_for)
    return turns, review(rules, order, played[:calls], rules.perfect - 1)


def ends_of_tries(start):
    """By the rules alone."""
    if start.hand is None:
        return {start.play(move) for move in start.lifts()} | ({start} if start.calls_left else set())
    afters = set(map(start.play, start.legal_moves()))
    return {end for after in afters for end in (ends_of_tries(after) if after.hand else [after])}


def check_puzzle(rules, costly):
    start, answers = costly.puzzle.board.under(rules), costly.puzzle.answers
    ends = [start.play_all(answer.moves) for answer in answers]
    assert len(set(ends)) == len(ends)
    assert set(ends) == ends_of_tries(start)
    assert answers[0].good
    assert [answer.good for answer in answers if answer.played] == [False]
    assert all(answer.reason.kind != "close" for answer in answers if not answer.good)
    verdicts = {(shape(end), answer.good) for end, answer in zip(ends, answers, strict=True)}
    assert len(verdicts) == len(set(map(shape, ends)))
    assert start.in_box() == costly.board.under(rules).in_box()


@pytest.mark.parametrize(
    ("rules", "seeds"),
    [(CALCULATION, [1]), (JUNIOR, [1, 2]), (ZIGZAG, [1, 2])]
    + [pytest.param(rules, range(3, 15), marks=pytest.mark.slow) for rules in (NUMERICA, CALCULATION, JUNIOR, ZIGZAG)],
    ids=repr,
)
def test_a_review_has_reasons_puzzles_a_split_that_adds_up_and_a_proof(rules, seeds):
    puzzles = 0
    for seed in seeds:
        turns, result = sloppy_review(rules, seed)
        boards, split = [start.play_all(made) for start, made in turns], result.split
        assert split.choices + split.placed_for + split.luck == result.expert_score - boards[-1].score
        assert all(costly.reason.kind != "close" and costly.points >= 0 for costly in result.costliest)
        for costly in result.costliest:
            if costly.puzzle:
                check_puzzle(rules, costly)
                puzzles += 1
        if lost := result.out_of_reach:
            assert within_reach(boards[lost.index - 1]) == "no"
            assert (within_reach(boards[lost.index - 2]) == "yes") == lost.first
        assert bool(lost) == (boards[-1].play_all(play_out(boards[-1])).score < rules.perfect)
    assert puzzles


def test_a_review_of_part_of_a_round_tells_nothing_of_the_calls_to_come():
    turns, result = sloppy_review(JUNIOR, 1, calls=20)
    order = [start.hand for start, _ in turns]
    played = as_steps([made for _, made in turns[:20]])
    assert result == review(JUNIOR, order[:20] + order[:19:-1], played, result.expert_score)
    assert result.split is None


def test_moves_that_were_made_for_me_are_not_my_choices():
    own, placed = (sloppy_review(CALCULATION, 1, placed_for=calls)[1].split for calls in ((), range(1, 49)))
    assert (placed.choices, placed.placed_for, placed.luck) == (0, own.choices, own.luck)
    assert own.choices > 0
    assert "choices" not in placed.text


def test_lifts_that_were_put_off_do_not_lose_the_experts_plan():
    targets = "c2 s1 c1 s2 c2 c1 c2 c1 s1 c2 c1 c2 c1 c2 s1 c2 s2 c1 s2 c2 c1 c2"
    played = as_steps([moves(f"hand-{target}") for target in targets.split()])
    result = review(JUNIOR, numbered_deal(JUNIOR, 5), played, 28)
    assert min(result.chances[17:21]) > 0.5
    assert result.costliest[0].index == result.out_of_reach.index == 22


def test_another_empty_column_or_a_lift_put_off_costs_nothing():
    start, expert = board("2 9 | 2 | |", hand=1), Expert(NUMERICA)
    best = expert.study(start)._replace(moves=moves("hand-s1 c2-s1"))
    judge = Judge(expert, start, best)
    assert [judge.cost(judge.opinion(start.play_all(moves(made)))) for made in ("hand-s3", "hand-s4 c2-s4")] == [0, 0]


LOSE_4, LOSE_NONE = (
    "With ordinary luck, your choices would lose 4 points.",
    "Your choices would lose less than a point.",
)


@pytest.mark.parametrize(
    ("score", "par", "choices", "placed_for", "where", "rest"),
    [
        (45, 52, 3.6, 0, "7 points below", f"{LOSE_4} Unlucky calls cost you 3 more."),
        (52, 52, 4, 0, "level with", f"{LOSE_4} Lucky calls gave you 4 back."),
        (
            51,
            52,
            0.2,
            1,
            "1 point below",
            f"{LOSE_NONE} The moves made for you would lose 1 point. Luck made no difference.",
        ),
        (40, 52, None, 12, "12 points below", "The moves made for you would lose 12 points. Luck made no difference."),
        (
            52,
            41,
            4,
            0,
            "11 points above",
            f"{LOSE_4} Lucky calls gave you that back, and suited your moves better than the expert's.",
        ),
        (
            52,
            41,
            0,
            0,
            "11 points above",
            f"{LOSE_NONE} The calls happened to suit your moves better than the expert's.",
        ),
        (
            38,
            41,
            0,
            0,
            "3 points below",
            f"{LOSE_NONE} The calls happened to suit the expert's moves better than yours.",
        ),
    ],
)
def test_the_split_is_told_in_plain_sentences(score, par, choices, placed_for, where, rest):
    assert split_from_par(score, par, choices, placed_for).text == f"You were {where} par, the expert's score. {rest}"
