"""Bots, hints, reviews and the solver, as a client meets them."""

import asyncio
import subprocess
from concurrent.futures import Future

import pytest

from numerica_protocol.errors import Refusal
from numerica_protocol.wire.study import Advice
from numerica_server.store.base import StoreError
from numerica_server.strategy.service import StrategyService
from numerica_server.strategy.worker_pool import WorkerPool
from tests.support.stage import play_out
from tests.support.wires import types

ADVICE = Advice(moves=[], chance=0.5)
STOPPED = Refusal("unavailable", "The expert was stopped.")


@pytest.fixture
def jobs(monkeypatch):
    """In place of the workers: a future for each job, which the test settles."""
    jobs = []

    async def think(*_):
        jobs.append(asyncio.get_running_loop().create_future())
        return await jobs[-1]

    for job in "bot_turn", "advice", "review", "solve":
        monkeypatch.setattr(StrategyService, job, think)
    return jobs


@pytest.fixture
def worker(monkeypatch):
    """Behind the real queues, one worker of each kind: a future for each job that it takes."""
    taken = []

    def submit(*_):
        taken.append(Future())
        return taken[-1]

    monkeypatch.setattr(WorkerPool, "submit", submit)
    monkeypatch.setattr("numerica_server.strategy.service.cores", lambda: 1)
    return taken


async def test_real_workers_play_advise_review_and_solve_and_a_dead_one_is_replaced(stage, monkeypatch):
    workers, start = [], subprocess.Popen

    def start_and_note(*arguments, **options):
        workers.append(start(*arguments, **options))
        return workers[-1]

    monkeypatch.setattr(subprocess, "Popen", start_and_note)
    ada = await stage.host(hints=True)
    await ada.do("add_bot", level="expert")
    await ada.do("start")
    await ada.move(1, 1, "hand-c1")
    assert (await ada.next("call"))["index"] == 2
    workers[0].kill()
    workers[0].wait()
    await ada.send("hint")
    assert (await ada.next("hint", "error"))["moves"][0] == ["hand", "s1"]

    tally = await play_out(ada, 2)
    assert next(row for row in tally["scores"] if row["seat"] == ada.seat)["hints"] == 1
    for question, answer in ("review", "review"), ("solve", "solution"):
        await ada.send(question)
        assert (await ada.next(answer, "error"))["round"] == 1
    await stage.stop()
    assert all(worker.poll() is not None for worker in workers)


async def test_a_bot_that_was_thinking_at_a_restart_goes_on_when_somebody_is_back(stage, jobs):
    ada = await stage.host()
    await ada.do("add_bot", level="club")
    await ada.do("start")
    await ada.move(1, 1, "hand-c1")
    await ada.next("ack")
    await stage.start()
    ada = await stage.resume(ada)
    await stage.clock.settle()
    before, after = jobs
    assert before.cancelled()
    after.set_result(([("hand", "c4")], None))
    assert (await ada.next("call"))["index"] == 2
    await ada.send("find", name="bot")
    assert (await ada.next("found"))["seats"][0]["board"]["columns"] == [[], [], [], [2]]


@pytest.mark.parametrize("outcome", [STOPPED, ZeroDivisionError(), ([("c1", "s1")], None), ([], None)], ids=repr)
async def test_a_bot_whose_worker_fails_is_placed_for(stage, jobs, caplog, outcome):
    ada = await stage.host()
    await ada.do("add_bot", level="expert")
    await ada.do("start")
    await ada.move(1, 1, "hand-c1")
    await ada.next("ack")
    (jobs[0].set_exception if isinstance(outcome, Exception) else jobs[0].set_result)(outcome)
    assert (await stage.clock.run(ada.next("call")))["index"] == 2
    caplog.clear()


@pytest.mark.parametrize("failure", [STOPPED, ZeroDivisionError()], ids=repr)
async def test_a_hint_whose_worker_fails_is_refused_and_not_marked(stage, jobs, caplog, failure):
    ada, _ = await stage.playing(hints=True)
    await ada.do("hint")
    jobs[0].set_exception(failure)
    error = await stage.clock.run(ada.next("error"))
    assert (error["code"], error["about"]) == ("unavailable", "hint")
    assert [row["hints"] for row in (await play_out(ada))["scores"]] == [0, 0]
    caplog.clear()


async def four_who_want_hints(stage):
    """Each has a different board. The first one's hint is being worked out, and the others wait in order."""
    ada = await stage.host(hints=True)
    wires = [ada, *[await stage.join(ada) for _ in range(4)]][:4]
    await ada.do("start")
    for column, wire in enumerate(wires, 1):
        await wire.move(1, 1, f"hand-c{column}")
        await wire.do("hint")
    return wires


async def test_each_who_waits_is_told_their_place_and_asking_again_keeps_it(worker, stage):
    ada, bo, cy, di = await four_who_want_hints(stage)
    await bo.do("hint")
    await stage.clock.advance(0.6)
    for place, wire in enumerate([bo, cy, di], 1):
        assert await wire.next("in_line") == {"type": "in_line", "about": "hint", "place": place}
    worker[0].set_result(ADVICE)
    assert (await stage.clock.run(ada.next("hint", "in_line")))["type"] == "hint"
    await stage.clock.advance(0.6)
    assert (await di.next("in_line"))["place"] == 2


@pytest.mark.parametrize("how", ["moves", "leaves", "stays away"])
async def test_a_hint_that_is_no_longer_wanted_gives_up_its_place(worker, stage, how):
    _, bo, cy, _ = await four_who_want_hints(stage)
    await stage.clock.advance(0.6)
    assert (await cy.next("in_line"))["place"] == 2
    if how == "moves":
        await bo.do("undo", id=2, call=1)
    elif how == "leaves":
        await bo.send("leave")
        await bo.last_words()
    else:
        await bo.drop()
        for _ in range(18):
            await stage.clock.advance(0.5)
        assert "in_line" not in types(await cy.catch_up())
    for _ in range(5):
        await stage.clock.advance(0.5)
    assert [each["place"] for each in await cy.catch_up() if each["type"] == "in_line"] == [1]


async def test_a_review_that_the_next_round_has_overtaken_is_answered_with_an_error(worker, stage):
    ada, bo = await stage.playing(rounds=2)
    await play_out(ada)
    await ada.do("solve")
    await bo.do("review")
    await ada.do("start")
    for _ in range(22):
        await stage.clock.advance(0.5)
    error = await bo.next("error")
    assert (error["code"], error["about"]) == ("wrong_phase", "review")


async def test_one_search_serves_all_who_ask_and_one_that_failed_can_be_asked_for_again(worker, stage):
    ada, bo = await stage.playing()
    await play_out(ada)
    await ada.do("solve")
    await bo.do("solve")
    (search,) = worker
    search.set_exception(STOPPED)
    assert types([await ada.next("error"), await bo.next("error")]) == ["unavailable"] * 2
    await bo.do("solve")
    await stage.clock.settle()
    assert len(worker) == 2


async def test_a_question_that_a_failed_commit_cuts_short_is_answered(stage, jobs):
    ada, bo = await stage.playing(hints=True)
    await ada.do("hint")
    stage.store.error = StoreError("database or disk is full")
    await bo.move(1, 1, "hand-c1")
    error = await stage.clock.run(ada.next("error"))
    assert (error["code"], error["about"]) == ("unavailable", "hint")
