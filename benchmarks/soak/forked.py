"""A server that starts in a small part of the time, since it is forked from a process that has done its imports."""

import asyncio
import multiprocessing
import os
from contextlib import redirect_stdout
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.soak.node import Node
from numerica_client.cli import main

_forking = multiprocessing.get_context("forkserver")
_forking.set_forkserver_preload(["benchmarks.soak.preloaded"])


class ForkedNode(Node):
    @property
    def pid(self) -> int:
        assert self._child.pid
        return self._child.pid

    def signal(self, number: int) -> None:
        if self._child.is_alive():
            os.kill(self.pid, number)

    async def ended(self) -> None:
        await _readable(self._child.sentinel)
        self._child.join()

    async def _launch(self, arguments: list[str], env: dict[str, str]) -> bytes:
        self._output, theirs = _forking.Pipe(duplex=False)
        with theirs:
            self._child = _forking.Process(target=_serve, args=(arguments, env, theirs, self._log))
            self._child.start()
        await _readable(self._output.fileno())
        return os.read(self._output.fileno(), 4096)


def _serve(arguments: list[str], env: dict[str, str], output: Connection, log: Path) -> None:
    os.environ.clear()
    os.environ.update(env)
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    # The stream that was inherited may take itself for a file, and would seek in the pipe.
    with open(1, "w", closefd=False) as printing, redirect_stdout(printing):
        main(arguments)


async def _readable(descriptor: int) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)
