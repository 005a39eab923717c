import asyncio
from concurrent.futures import Future

import pytest

from numerica_protocol.errors import Refusal
from numerica_server.metric_counts import COUNTS
from numerica_server.strategy import fair_queue
from numerica_server.strategy.fair_queue import Asker, Dropped, FairQueue
from numerica_server.strategy.worker_pool import WorkerLost


class Bench:
    """A queue before one worker, whose jobs end when the test says so. A job's answer is its key."""

    size = 1

    def __init__(self):
        self.queue, self.taken = FairQueue(self, "reviews"), []

    def submit(self, work):
        self.taken.append(work())
        self._running = Future()
        return self._running

    async def ask(self, key, group="", **asker):
        task = asyncio.create_task(self.queue.run(key, lambda: key, Asker(group, **asker)))
        await settle()
        return task

    async def finish(self, jobs=1, error=None):
        for _ in range(jobs):
            self._running.set_exception(error) if error else self._running.set_result(self.taken[-1])
            await settle()


async def settle():
    for _ in range(6):
        await asyncio.sleep(0)


@pytest.fixture
def bench():
    return Bench()


async def test_a_family_waits_for_one_job_of_a_hall_and_is_told_so(bench):
    places = {}
    for key in "h1", "h2", "h3", "h4", "f1", "f2":
        await bench.ask(key, key[0], hear_place=lambda place, key=key: places.update({key: place}))
    bench.queue._tell_places()
    await bench.finish(6)
    assert bench.taken == ["h1", "h2", "f1", "h3", "f2", "h4"]
    assert sorted(places, key=places.get) == bench.taken[1:]


async def test_equal_questions_share_a_job_at_the_best_of_their_places(bench):
    *_, in_hall = [await bench.ask(key, "hall") for key in "abcd"]
    gone, at_home = await bench.ask("d", "other"), await bench.ask("d", "family")
    gone.cancel()
    await bench.finish(4)
    assert bench.taken == ["a", "b", "d", "c"]
    assert (await in_hall, await at_home) == ("d", "d")


async def test_a_job_that_nobody_wants_is_not_done(bench):
    await bench.ask("a")
    (await bench.ask("b")).cancel()
    unwanted = await bench.ask("c", still_wants=lambda: False)
    await bench.ask("d")
    await bench.finish(2)
    assert (bench.taken, bench.queue.waiting) == (["a", "d"], 0)
    with pytest.raises(Dropped):
        await unwanted


async def test_a_long_line_costs_each_who_waits_few_messages(bench):
    told = []
    for key in range(300):
        await bench.ask(key)
    await bench.ask("last", hear_place=told.append)
    for _ in range(301):
        bench.queue._tell_places()
        await bench.finish()
    assert (told[:2], told[-3:]) == ([300, 270], [3, 2, 1])
    assert len(told) < 45


async def test_a_full_line_refuses_a_hall_and_still_admits_a_table(bench, monkeypatch):
    for name, most in {"MOST_OF_A_GROUP": 4, "MOST_IN_ALL": 6, "ALWAYS_ADMITTED": 1}.items():
        monkeypatch.setattr(fair_queue, name, most)
    asked = [await bench.ask((group, n), group) for group, jobs in [("a", 6), ("b", 3), ("c", 1)] for n in range(jobs)]
    assert [index for index, task in enumerate(asked) if task.done()] == [5, 8]
    assert asked[5].exception().code == asked[8].exception().code == "limit"
    await bench.finish(8)


@pytest.mark.parametrize(("causes", "is_answered"), [(["frozen"], True), (["died"] * 2, False), (["endless"], False)])
async def test_a_lost_worker_is_logged_and_counted_and_its_job_is_tried_once_more(bench, caplog, causes, is_answered):
    before, asked = COUNTS.lost_workers[causes[0]], await bench.ask("a")
    for cause in causes:
        await bench.finish(error=WorkerLost(cause, None, []))
    if is_answered:
        await bench.finish()
    assert asked.result() == "a" if is_answered else isinstance(asked.exception(), Refusal)
    assert COUNTS.lost_workers[causes[0]] - before == caplog.text.count("is replaced") == len(causes)
