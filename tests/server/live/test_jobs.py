"""Bots, hints, reviews and the solver, as a client meets them."""

import asyncio
import subprocess

import pytest

from numerica_protocol.errors import Refusal
from numerica_server.store.base import StoreError
from numerica_server.strategy.service import StrategyService
from tests.support.stage import play_out
from tests.support.wires import types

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


async def test_a_seat_has_one_hint_under_way_and_a_room_eight(stage, jobs):
    ada = await stage.host(hints=True)
    *others, last = [await stage.join(ada) for _ in range(8)]
    await ada.do("start")
    for wire in [ada, ada, ada, *others]:
        await wire.do("hint")
    await last.send("hint")
    error = await last.next("error")
    assert (error["code"], error["about"]) == ("limit", "hint")
    assert sum(not job.done() for job in jobs) == 8
    await ada.move(1, 1, "hand-c1")
    await ada.next("ack")


async def test_one_search_serves_all_who_ask_and_one_that_failed_can_be_asked_for_again(stage, jobs):
    ada, bo = await stage.playing()
    await play_out(ada)
    await ada.do("solve")
    await bo.do("solve")
    (search,) = jobs
    search.set_exception(STOPPED)
    assert types([await ada.next("error"), await bo.next("error")]) == ["unavailable"] * 2
    await bo.do("solve")
    await stage.clock.settle()
    assert len(jobs) == 2


async def test_a_question_that_a_failed_commit_cuts_short_is_answered(stage, jobs):
    ada, bo = await stage.playing(hints=True)
    await ada.do("hint")
    stage.store.error = StoreError("database or disk is full")
    await bo.move(1, 1, "hand-c1")
    error = await stage.clock.run(ada.next("error"))
    assert (error["code"], error["about"]) == ("unavailable", "hint")
