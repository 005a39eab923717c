"""Worker processes that share a queue of jobs, and are replaced when they die or stop getting anywhere.

`multiprocessing` does not serve here: its workers import the main program again, fail to start where a screen has
replaced `sys.stderr`, and outlive a parent that is killed. These are plain subprocesses, each served by a thread.

Time is counted in a watching thread's ticks, and never read from a clock, so a computer's sleep counts as one tick.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, Literal, ParamSpec, TypeVar, cast

from numerica_protocol.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

Job = Callable[[], object]
Cause = Literal["died", "frozen", "endless"]

TICK_SECONDS = 0.5
FROZEN_SECONDS = 5.0
"""For how long a job may use no CPU at all. On a busy machine a job is slow, but it does get some."""
MOST_DOUBLINGS = 5
"""That wait doubles each time that it ends a worker, in case an overloaded machine was at fault."""
CALM_SECONDS = 600.0
"""After so long with no frozen worker, the wait is as it was at first."""
SPARE_SECONDS = 60.0
"""For how long an idle worker is kept, unless it is the only one."""
STARTING_SECONDS = 60.0
"""More for a new worker, which reports nothing until it has done its imports."""
LEAST_PROGRESS = 0.0002
"""In CPU seconds. Less is an error of measurement."""

# More threads would only spin on matrices this small.
ONE_THREAD = dict.fromkeys(
    ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
SAME_SET_ORDER = {"PYTHONHASHSEED": "0"}
STOPPED = "The expert was stopped before it could answer. Ask again."


class WorkerLost(Refusal):
    """The worker ended, or was ended, in the middle of a job."""

    def __init__(self, cause: Cause, step: Any, lines: list[tuple[str, int]]) -> None:
        super().__init__("unavailable", STOPPED)
        self.cause = cause
        self.step = step
        """What the job last passed to `worker.begin_step`."""
        self.lines = lines
        """The files and lines at which that step was last seen, the innermost first."""


class _Worker:
    def __init__(self, niceness: int) -> None:
        # In a group of its own, a worker misses the terminal's Ctrl-C even while it is still starting.
        if sys.platform == "win32":
            flags, group = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS, None
        else:
            flags, group = 0, 0
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__package__}.worker import main; main({niceness})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ONE_THREAD | SAME_SET_ORDER,
            creationflags=flags,
            process_group=group,
        )
        self.ended_as: Cause | None = None
        self._begin(None)
        self.still_seconds = -STARTING_SECONDS

    def run(self, job: Job) -> object:
        assert self.process.stdin
        assert self.process.stdout
        try:
            pickle.dump(job, self.process.stdin)  # Piece by piece, so that a large one does not hold the GIL.
            self.process.stdin.flush()
            while True:
                match pickle.load(self.process.stdout):
                    case "outcome", outcome:
                        return outcome
                    case "step", step:
                        self._begin(step)
                    case "progress", (seconds, lines):
                        self._progressed(seconds, lines)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end("died")
            raise WorkerLost(self.ended_as or "died", self._step, self._lines) from None
        finally:
            self._begin(None)

    def end(self, cause: Cause) -> None:
        """This also frees the thread that is writing to it or reading from it."""
        self.ended_as = self.ended_as or cause
        self._kill()

    def close(self) -> None:
        with suppress(OSError), self.process:
            self._kill()

    def _kill(self) -> None:
        """With any processes that a job has started, which would keep its pipes open."""
        if sys.platform != "win32" and self.process.returncode is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()

    def _begin(self, step: object) -> None:
        self._step, self._lines = step, list[tuple[str, int]]()
        self.cpu_seconds = self.still_seconds = 0.0

    def _progressed(self, seconds: float, lines: list[tuple[str, int]]) -> None:
        # Not every system tells a thread's CPU time from its process's, so a job that is at another line counts too.
        if seconds > LEAST_PROGRESS or lines != self._lines:
            self.still_seconds = 0.0
        self._lines = lines
        self.cpu_seconds += seconds


class WorkerPool:
    """Up to `size` workers. One starts only when a job finds the others busy."""

    def __init__(self, size: int, niceness: int, cpu_seconds: float = inf, frozen_seconds: float | None = None) -> None:
        """A job may use `cpu_seconds`, and may go for `frozen_seconds` without using any."""
        self.size = size
        self._niceness, self._cpu_seconds = niceness, cpu_seconds
        self._frozen_seconds = frozen_seconds or FROZEN_SECONDS
        self._doublings, self._calm_seconds = 0, 0.0
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="pool")
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._is_watched = False
        self._closed = threading.Event()

    def submit(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """The job must be a module's own function, and its arguments must not change afterwards.

        If its worker is lost, the future holds a WorkerLost.
        """
        if self._closed.is_set():
            raise _stopped()
        return cast(Future[T], self._threads.submit(self._run, partial(job, *args, **kwargs)))

    def close(self) -> None:
        """End every worker now. Jobs that are running or waiting are refused."""
        with self._lock:
            self._closed.set()
            for worker in self._busy:
                worker.end("died")
            self._close_idle()
        self._threads.shutdown()

    def _run(self, job: Job) -> object:
        worker = self._take()
        try:
            outcome = worker.run(job)
        except WorkerLost:
            if self._closed.is_set():
                raise _stopped() from None
            raise
        finally:
            self._release(worker)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _take(self) -> _Worker:
        with self._lock:
            if self._closed.is_set():
                raise _stopped()
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().close()
            try:
                worker = self._idle.pop() if self._idle else _Worker(self._niceness)
            except OSError as error:
                raise Refusal("unavailable", f"The expert could not be started: {error.strerror}.") from error
            worker.still_seconds = 0.0
            self._busy.add(worker)
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, name="pool watch", daemon=True).start()
            return worker

    def _release(self, worker: _Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
            if not worker.ended_as:
                self._idle.append(worker)
                return
        worker.close()

    def _watch(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            with self._lock:
                self._tick()
                self._is_watched = bool(self._busy or self._idle[1:] or self._doublings)
                if not self._is_watched:
                    return

    def _tick(self) -> None:
        for worker in (*self._busy, *self._idle):
            worker.still_seconds += TICK_SECONDS
        while self._idle[1:] and self._idle[0].still_seconds > SPARE_SECONDS:
            self._idle.pop(0).close()
        for worker in self._busy:
            if worker.cpu_seconds > self._cpu_seconds:
                worker.end("endless")
        self._end_frozen()

    def _end_frozen(self) -> None:
        longest = self._frozen_seconds * 2**self._doublings
        frozen = [worker for worker in self._busy if worker.still_seconds > longest and not worker.ended_as]
        for worker in frozen:
            worker.end("frozen")
        self._calm_seconds += TICK_SECONDS
        if frozen:
            self._close_idle()  # Whatever froze one may have frozen them all, and the job's next try needs a sound one.
            self._doublings, self._calm_seconds = min(self._doublings + 1, MOST_DOUBLINGS), 0.0
        elif self._calm_seconds > CALM_SECONDS:
            self._doublings = 0

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _stopped() -> Refusal:
    return Refusal("unavailable", STOPPED)
