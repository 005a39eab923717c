"""Commands run in the test's own loop, with the test in place of a front end."""

import asyncio
from contextlib import asynccontextmanager, suppress

from numerica_client import plain
from numerica_client.cli.running import Run
from numerica_client.dialling import Refused

PATIENCE = 120


class Sitter:
    """One run of a command, from the moment that it has a seat."""

    def __init__(self, run, task, connection, occasion, parting):
        self.run, self.task, self.connection, self.occasion = run, task, connection, occasion
        self.table = connection.table
        self.parting = parting

    async def quit(self, parting):
        """Returns the command's last line."""
        self.parting.set_result(parting)
        return await self.ended()

    async def ended(self):
        await asyncio.wait_for(self.task, PATIENCE)
        return self.run.farewell


@asynccontextmanager
async def sitters(folder, monkeypatch):
    """Gives `await sit(command, *arguments)`, which raises what the command raises if it gets no seat."""
    seated, tasks = asyncio.Queue(), []

    async def front_end(connection, occasion):
        parting = asyncio.get_running_loop().create_future()
        seated.put_nowait((connection, occasion, parting))
        parting.add_done_callback(lambda _: seat_gone.cancel())
        seat_gone = asyncio.create_task(connection.until(lambda _: False))
        try:
            await asyncio.wait([seat_gone])
            with suppress(Refused, asyncio.CancelledError):
                seat_gone.result()
        finally:
            seat_gone.cancel()
        return parting.result() if parting.done() else "ended"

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
