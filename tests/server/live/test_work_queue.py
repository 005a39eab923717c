import asyncio

import pytest

from numerica_server.live import work_queue
from numerica_server.live.work_queue import REST_SECONDS, WorkQueue, in_turns
from tests.support.loop_clock import stopped_clock


def in_queue(steps):
    queue = WorkQueue()
    queue.takes_turns = True
    queue.do_first(steps)


@pytest.mark.parametrize("begin", [in_queue, lambda steps: asyncio.ensure_future(in_turns(steps))])
@pytest.mark.parametrize(("step_seconds", "rests"), [(0.003, False), (0.02, True)])
async def test_only_a_step_that_ran_far_over_its_turn_is_followed_by_a_rest(monkeypatch, begin, step_seconds, rests):
    worked = []

    def steps():
        for _ in range(2):
            worked.append(step_seconds)
            yield

    monkeypatch.setattr(work_queue, "perf_counter", lambda: sum(worked))
    with stopped_clock(REST_SECONDS) as clock:
        begin(steps())
        for _ in range(5):
            await asyncio.sleep(0)
        assert len(worked) == (1 if rests else 2)
        await clock.advance(3 * REST_SECONDS, step=REST_SECONDS)
        assert len(worked) == 2
