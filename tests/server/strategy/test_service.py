import asyncio
import io
import subprocess
import sys
from contextlib import closing

import pytest

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.errors import Refusal
from numerica_server.strategy import cores, service
from numerica_server.strategy.answers import ENTRY_BYTES, Answers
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


async def test_long_jobs_hold_up_no_bot_and_are_refused_when_the_server_stops(strategy):
    orders = [NUMERICA.box, *(numbered_deal(NUMERICA, deal) for deal in range(200))]
    long = [asyncio.create_task(strategy.solve(NUMERICA, order, 600)) for order in orders]
    assert await strategy.bot_turn("leaflet", CALLED, None) == (moves("hand-s1"), None)
    assert not long[-1].done()
    strategy.close()
    assert (await asyncio.gather(*long, return_exceptions=True))[-1].code == "unavailable"


async def test_a_review_and_a_hint_are_kept(strategy):
    order, played = numbered_deal(CALCULATION, 7), [[(*moves("hand-c1"), False)]]
    first = await asyncio.gather(strategy.review(CALCULATION, order, played), strategy.advice(CALLED))
    strategy.close()
    assert [await strategy.review(CALCULATION, order, played), await strategy.advice(CALLED)] == first
    with pytest.raises(Refusal):
        await strategy.review(CALCULATION, order, [[(*moves("hand-c2"), False)]])


def test_the_answers_used_least_lately_make_way():
    kept = Answers(2 * (ENTRY_BYTES + 1100))
    kept[b"a"], kept[b"b"] = "a" * 1000, "b" * 1000
    assert kept[b"a"] == "a" * 1000
    kept[b"c"] = "c" * 1000
    assert [key in kept for key in (b"a", b"b", b"c")] == [True, False, True]


@pytest.mark.parametrize(("quota", "expected"), [("max 100000", 4), ("150000 100000", 2), ("900000 100000", 4)])
def test_cores_are_those_that_the_process_may_use(monkeypatch, tmp_path, quota, expected):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1, 4, 5})
    monkeypatch.setattr(cores, "QUOTA", tmp_path / "cpu.max")
    cores.QUOTA.write_text(quota)
    assert cores.cores() == expected


async def test_a_review_agrees_with_the_stored_par_and_asks_for_it_once(strategy):
    asked = []

    async def stored_par(rules, order):
        asked.append(order)
        return 17

    strategy.stored_par = stored_par
    reviews = await asyncio.gather(*(strategy.review(NUMERICA, NUMERICA.box, []) for _ in range(2)))
    assert [review.expert_score for review in reviews] == [17, 17]
    assert len(asked) == 1
