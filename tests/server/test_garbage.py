import asyncio
from types import SimpleNamespace

import pytest

from numerica_server import garbage


@pytest.mark.parametrize(("sockets", "young_seconds", "full_minutes"), [(500, 1, [10, 20]), (501, 0.05, [360, 720])])
async def test_a_busy_server_collects_new_objects_often_and_all_of_them_seldom(
    monkeypatch, sockets, young_seconds, full_minutes
):
    now, young, full = 0, [], []

    async def sleep(seconds):
        nonlocal now
        if len(full) == 2:
            raise asyncio.CancelledError
        now += seconds

    def collect(generation=2):
        (full if generation == 2 else young).append(now)

    monkeypatch.setattr(garbage, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(garbage, "gc", SimpleNamespace(collect=collect))
    with pytest.raises(asyncio.CancelledError):
        await garbage.keep_collecting(lambda people: sockets > people)
    assert young[:2] == [young_seconds, 2 * young_seconds]
    assert [round(seconds / 60) for seconds in full] == full_minutes


async def test_a_room_whose_players_are_away_still_counts_them(stage):
    ada = await stage.host()
    for name in "Bo", "Cy":
        await (await stage.join(ada, name)).drop()
    await stage.clock.settle()
    assert len(stage.server.listener.sockets) == 1
    assert [stage.server.has_more_than(people) for people in (2, 3)] == [True, False]
