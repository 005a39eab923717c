"""Two quiet tables in a process of their own, so that the load tester's pauses are not timed as the server's."""

import asyncio
import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from numerica_server import event_loop

REST_SECONDS = 0.005


class Wait(NamedTuple):
    kind: str
    began: float
    ended: float


@contextmanager
def watching(url: str) -> Iterator[list[Wait]]:
    """The list is filled at the end. One table pings, and the other moves and undoes, which waits for the disk."""
    waits: list[Wait] = []
    command = [sys.executable, "-m", __name__, url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        process.stdout.readline()
        yield waits
        waits += [Wait(*each) for each in json.loads(process.communicate("")[0])]


def longest(waits: list[Wait], kind: str, began: float, ended: float) -> float:
    return max(
        wait.ended - wait.began for wait in waits if wait.kind == kind and wait.ended > began and wait.began < ended
    )


async def _ask(socket: ClientConnection, command: dict[str, Any], answer: str) -> None:
    await socket.send(json.dumps(command))
    while answer not in (kinds := [message["type"] for message in json.loads(await socket.recv())]):
        if "error" in kinds or "bye" in kinds:
            sys.exit(f"A bystander's {command['type']} was refused.")


async def _keep_asking(socket: ClientConnection, kind: str, waits: list[Wait]) -> None:
    for number in count(1):
        command: dict[str, Any] = {"type": "move", "from": "hand", "to": "c1"} if number % 2 else {"type": "undo"}
        began = time.monotonic()
        if kind == "ping":
            await _ask(socket, {"type": "ping"}, "pong")
        else:
            await _ask(socket, command | {"id": number, "call": 1}, "ack")
        waits.append(Wait(kind, began, time.monotonic()))
        await asyncio.sleep(REST_SECONDS)


async def _keep_writing(waits: list[Wait]) -> None:
    """With no server in between, to show how long the machine and its disk stood still by themselves."""
    with tempfile.TemporaryFile(dir="/var/tmp") as file:
        while True:
            began = time.monotonic()
            os.pwrite(file.fileno(), bytes(4096), 0)
            await asyncio.to_thread(os.fdatasync, file.fileno())
            waits.append(Wait("write", began, time.monotonic()))
            await asyncio.sleep(REST_SECONDS)


async def _main(url: str) -> None:
    waits: list[Wait] = []
    async with connect(url, proxy=None) as pinger, connect(url, proxy=None) as mover, asyncio.TaskGroup() as group:
        for socket in (pinger, mover):
            await _ask(socket, {"type": "create", "name": "Ada", "settings": {"calling": "box"}}, "welcome")
            await _ask(socket, {"type": "start"}, "round")
            await _ask(socket, {"type": "draw", "number": 5}, "call")
        tasks = [group.create_task(_keep_asking(*each, waits)) for each in ((pinger, "ping"), (mover, "move"))]
        tasks.append(group.create_task(_keep_writing(waits)))
        print(flush=True)
        await asyncio.to_thread(sys.stdin.read)
        for task in tasks:
            task.cancel()
    print(json.dumps(waits))


if __name__ == "__main__":
    gc.disable()  # Its pauses would be timed as the server's.
    event_loop.run(_main(sys.argv[1]))
