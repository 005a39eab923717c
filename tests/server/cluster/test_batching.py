import asyncio

import pytest

pytest.importorskip("psycopg")

from numerica_server.store.batching import Batcher


async def test_questions_share_calls_but_never_one_that_has_begun():
    calls, begun = [], asyncio.Event()

    async def call(questions):
        calls.append(questions)
        begun.set()
        await asyncio.sleep(0)
        return {question: len(calls) for question in questions if question != "unknown"}

    batcher = Batcher(call, most=2)
    first = asyncio.gather(*map(batcher.ask, ["a", "a", "b", "unknown"]))
    await begun.wait()
    assert await batcher.ask("a") == 2
    assert await first == [1, 1, 1, None]
    assert calls == [["a", "b"], ["unknown", "a"]]


async def test_a_failure_is_that_of_all_who_wait_and_of_nobody_later():
    failures = [OSError("once")]

    async def call(questions):
        if failures:
            raise failures.pop()
        return dict.fromkeys(questions, "fine")

    batcher = Batcher(call, most=1)
    assert list(map(str, await asyncio.gather(*map(batcher.ask, "abc"), return_exceptions=True))) == ["once"] * 3
    assert await batcher.ask("a") == "fine"
