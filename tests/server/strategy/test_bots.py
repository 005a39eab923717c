from random import Random

import pytest

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_server.strategy.bots import play_round, round_score, take_turn


@pytest.mark.parametrize("level", ["leaflet", "club"])
def test_a_bot_places_every_call_and_finishes(rules, level):
    boards = list(play_round(level, rules, numbered_deal(rules, 1), Random(1)))
    assert all(board.hand is None for board in boards)
    assert boards[-1].finished


def test_the_expert_nearly_always_makes_52(rules):
    scores = [round_score("expert", rules, numbered_deal(rules, deal), Random()) for deal in range(1, 5)]
    assert scores.count(52) >= 3


def test_club_bots_do_not_all_play_alike(rules):
    one, other = (list(play_round("club", rules, numbered_deal(rules, 1)[:20], Random(seed))) for seed in (1, 2))
    assert one != other


@pytest.mark.parametrize("level", ["club", "expert"])
def test_a_stale_or_damaged_memo_is_as_good_as_none(careless, rules, level):
    _, stale = take_turn(level, Board.empty(rules).holding(9), None, Random(1))
    start = careless(1, 12)
    turns = [take_turn(level, start, memo, Random(1)) for memo in (None, stale, b"\x01junk")]
    assert turns[0] == turns[1] == turns[2]
    assert start.play_all(turns[0][0]).hand is None
