import asyncio
from types import SimpleNamespace

import pytest

from numerica_server import garbage


@pytest.mark.parametrize(("sockets", "minutes"), [(500, [10, 20]), (501, [360, 720])])
async def test_a_busy_server_puts_a_full_collection_off_but_not_for_ever(monkeypatch, sockets, minutes):
    slept, collected = [], []

    async def sleep(seconds):
        if len(collected) == 2:
            raise asyncio.CancelledError
        slept.append(seconds)

    monkeypatch.setattr(garbage, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(garbage, "gc", SimpleNamespace(collect=lambda: collected.append(sum(slept) / 60)))
    with pytest.raises(asyncio.CancelledError):
        await garbage.collect_when_quiet(lambda: sockets)
    assert collected == minutes
