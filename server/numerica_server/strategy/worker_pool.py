"""Worker processes that share a queue of jobs.

`multiprocessing` does not serve here: its workers import the main program again, fail to start where a screen has
replaced `sys.stderr`, and outlive a parent that is killed. These are plain subprocesses, each served by a thread.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar, cast

from numerica_protocol.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

# More threads would only spin on matrices this small.
ONE_THREAD = dict.fromkeys(
    ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


class _Worker:
    def __init__(self, niceness: int) -> None:
        # In a group of its own, a worker misses the terminal's Ctrl-C even while it is still starting.
        if sys.platform == "win32":
            flags, group = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS, None
        else:
            flags, group = 0, 0
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ONE_THREAD,
            creationflags=flags,
            process_group=group,
        )

    def run(self, job: bytes) -> object:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(job)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class WorkerPool:
    """Up to `size` workers. One starts only when a job finds the others busy."""

    def __init__(self, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="pool")
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def submit(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """The job must be a module's own function. If its worker dies, the future holds a Refusal."""
        if self._closed:
            raise _stopped()
        return cast(Future[T], self._threads.submit(self._run, pickle.dumps(partial(job, *args, **kwargs))))

    def close(self) -> None:
        """End every worker now. Jobs that are running or waiting are refused."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
            while self._idle:
                self._idle.pop().close()
        self._threads.shutdown()

    def _run(self, job: bytes) -> object:
        worker = self._take()
        try:
            outcome = worker.run(job)
        except (OSError, EOFError, pickle.UnpicklingError):
            worker.close()
            raise _stopped() from None
        finally:
            self._release(worker)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _take(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise _stopped()
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().close()
            try:
                worker = self._idle.pop() if self._idle else _Worker(self._niceness)
            except OSError as error:
                raise Refusal("unavailable", f"The expert could not be started: {error.strerror}.") from error
            self._busy.add(worker)
            return worker

    def _release(self, worker: _Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
            if self._closed:
                worker.close()
            else:
                self._idle.append(worker)


def _stopped() -> Refusal:
    return Refusal("unavailable", "The expert was stopped before it could answer. Ask again.")
