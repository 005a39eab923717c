import asyncio
from functools import partial

import pytest

from numerica_client.tui.replay.app import ReplayApp
from tests.support.records import kept_record


async def test_the_loop_keeps_its_task_factory_and_a_cancellation_closes_the_app_properly(monkeypatch):
    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    async def note_it_is_up(pilot):
        up.set()

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    app, up = ReplayApp(kept_record()), asyncio.Event()
    app.run_async = partial(app.run_async, headless=True, auto_pilot=note_it_is_up)
    running = asyncio.create_task(app.run_to_end())
    await up.wait()
    assert asyncio.get_running_loop().get_task_factory() is None
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert (app.is_running, app.return_code) == (False, 0)
