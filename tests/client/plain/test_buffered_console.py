import asyncio
import os
import sys
from contextlib import suppress

import pytest

from numerica_client.plain import buffered_console
from numerica_client.plain.buffered_console import BufferedConsole
from tests.support.lines import GUARD_SECONDS

MORE_THAN_A_PIPE_HOLDS = "x" * 200_000


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    with os.fdopen(reading, encoding="utf-8") as reader, os.fdopen(writing, "w", encoding="utf-8") as writer:
        yield reader, writer


async def test_a_reader_who_stops_holds_up_nothing_and_is_told_what_was_skipped(pipe, monkeypatch):
    reader, writer = pipe
    monkeypatch.setattr(sys, "stdout", writer)
    monkeypatch.setattr(buffered_console, "MOST_UNREAD", 2)
    async with asyncio.timeout(GUARD_SECONDS), BufferedConsole() as console:
        console.say(MORE_THAN_A_PIPE_HOLDS)
        first = await asyncio.to_thread(reader.read, 1)
        for line in ["Zoë\x1b", "two", "three", "four"]:
            console.say(line)
        rest = asyncio.create_task(asyncio.to_thread(reader.read))
    writer.close()
    assert (first + await rest).splitlines() == [
        MORE_THAN_A_PIPE_HOLDS,
        "Zoë",
        "two",
        "Skipped 2 lines while the output was not being read.",
    ]


async def test_a_stop_does_not_wait_for_the_reader(pipe, monkeypatch):
    reader, writer = pipe
    monkeypatch.setattr(sys, "stdout", writer)
    monkeypatch.setattr(buffered_console, "HURRY_SECONDS", 0)
    async with asyncio.timeout(GUARD_SECONDS):
        with suppress(asyncio.CancelledError):
            async with BufferedConsole() as console:
                console.say(MORE_THAN_A_PIPE_HOLDS)
                raise asyncio.CancelledError
    assert reader.readline() == MORE_THAN_A_PIPE_HOLDS + "\n"


async def test_a_closed_output_is_noticed(pipe, monkeypatch):
    reader, writer = pipe
    monkeypatch.setattr(sys, "stdout", writer)
    reader.close()
    async with asyncio.timeout(GUARD_SECONDS), BufferedConsole() as console:
        console.say("anybody?")
        assert await console.unheard.wait()
