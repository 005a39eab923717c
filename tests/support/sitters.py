"""Commands run in the test's own loop, with the test in place of a front end."""

import asyncio
from contextlib import asynccontextmanager, suppress

from numerica_client import plain
from numerica_client.cli.process import Run
from numerica_client.connection.dial import Refused

PATIENCE = 120


class Sitter:
    """One run of a command, from the moment that it has a seat."""

    def __init__(self, run, task, connection, room_info, quit_choice):
        self.run, self.task, self.connection, self.room_info = run, task, connection, room_info
        self.table = connection.table
        self.quit_choice = quit_choice

    async def quit(self, quit_choice):
        """Returns the command's last line."""
        self.quit_choice.set_result(quit_choice)
        return await self.ended()

    async def ended(self):
        await asyncio.wait_for(self.task, PATIENCE)
        return self.run.farewell


@asynccontextmanager
async def sitters(folder, monkeypatch):
    """Gives `await sit(command, *arguments)`, which raises what the command raises if it gets no seat."""
    seated, tasks = asyncio.Queue(), []

    async def front_end(connection, room_info):
        quit_choice = asyncio.get_running_loop().create_future()
        seated.put_nowait((connection, room_info, quit_choice))
        quit_choice.add_done_callback(lambda _: seat_gone.cancel())
        seat_gone = asyncio.create_task(connection.until(lambda _: False))
        try:
            await asyncio.wait([seat_gone])
            with suppress(Refused, asyncio.CancelledError):
                seat_gone.result()
        finally:
            seat_gone.cancel()
        return quit_choice.result() if quit_choice.done() else "ended"

    async def sit(command, *arguments):
        run = Run(folder, in_lines=True)
        task, arrival = asyncio.create_task(command(run, *arguments)), asyncio.create_task(seated.get())
        tasks.extend([task, arrival])
        await asyncio.wait([task, arrival], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        if not arrival.done():
            arrival.cancel()
            task.result()
        return Sitter(run, task, *arrival.result())

    monkeypatch.setenv("NUMERICA_HOME", str(folder))
    monkeypatch.setattr(plain, "run_lines", front_end)
    try:
        yield sit
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
