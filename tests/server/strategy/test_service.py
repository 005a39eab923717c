import asyncio
import io
import subprocess
import sys
from contextlib import closing

import pytest

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.errors import Refusal
from numerica_server.strategy import service
from tests.support.boards import moves
from tests.support.games import CALCULATION, NUMERICA

CALLED = Board.empty(NUMERICA).holding(1)


@pytest.fixture
def strategy():
    with closing(service.StrategyService(1)) as strategy:
        yield strategy


def test_the_service_loads_no_numpy_and_starts_nothing():
    script = (
        "import sys, threading; from numerica_server.strategy.service import StrategyService; StrategyService(2);"
        "print('numpy' in sys.modules, threading.active_count())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "1"]


async def test_every_job_is_answered_even_where_a_screen_has_taken_the_streams(strategy, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    order = numbered_deal(CALCULATION, 7)
    turn, memo = await strategy.bot_turn("expert", CALLED, None)
    assert turn == (await strategy.advice(CALLED)).moves == moves("hand-s1")
    assert isinstance(memo, bytes)
    solution = await strategy.solve(CALCULATION, order, 120)
    steps = [[(move, False) for move in moves] for moves in solution.moves[:3]]
    assert len((await strategy.review(CALCULATION, order, steps)).chances) == 3
    with pytest.raises(Refusal, match="47 counters"):
        await strategy.solve(CALCULATION, order[1:], 1)


async def test_long_jobs_are_bounded_and_hold_up_no_bot(strategy):
    endless = [
        asyncio.create_task(strategy.solve(CALCULATION, CALCULATION.box, 600)) for _ in range(service.MOST_STUDIES)
    ]
    assert await strategy.bot_turn("leaflet", CALLED, None) == (moves("hand-s1"), None)
    with pytest.raises(Refusal) as refused:
        await strategy.solve(NUMERICA, NUMERICA.box, 1)
    assert refused.value.code == "limit"
    strategy.close()
    assert {refusal.code for refusal in await asyncio.gather(*endless, return_exceptions=True)} == {"unavailable"}


async def test_a_review_agrees_with_the_stored_par_and_asks_for_it_once(strategy):
    asked = []

    async def stored_par(rules, order):
        asked.append(order)
        return 17

    strategy.stored_par = stored_par
    reviews = await asyncio.gather(*(strategy.review(NUMERICA, NUMERICA.box, []) for _ in range(2)))
    assert [review.expert_score for review in reviews] == [17, 17]
    assert len(asked) == 1
