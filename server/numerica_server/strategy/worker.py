"""A worker process: it reads pickled jobs from its parent on stdin, and writes what came of each to stdout."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import BinaryIO, Literal

from numerica_protocol.errors import Refusal

Job = Callable[[], object]
Report = Literal["outcome", "progress", "step"]
"""A job's steps and reports of progress come before its outcome."""

PROGRESS_SECONDS = 0.5


class _Reports:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe, self._lock = pipe, threading.Lock()
        self._working = threading.Event()
        self._job_thread = threading.get_ident()

    def run(self, job: Job) -> None:
        self._working.set()
        outcome = _outcome(job)
        self._working.clear()
        self.send("outcome", outcome)

    def send(self, kind: Report, value: object) -> None:
        with self._lock:
            self._pipe.write(pickle.dumps((kind, value)))
            self._pipe.flush()

    def report_progress(self) -> None:
        """The CPU seconds that jobs have used since the last report, and the lines that the job has reached."""
        before = 0.0
        while self._working.wait():
            time.sleep(PROGRESS_SECONDS)
            used = time.process_time() - time.thread_time()
            if self._working.is_set():
                frames = traceback.walk_stack(sys._current_frames()[self._job_thread])
                self.send("progress", (used - before, [(frame.f_code.co_filename, line) for frame, line in frames]))
            before = used


_reports: _Reports | None = None


def begin_step(step: object) -> None:
    """For a job to say what it is about to do, in case it never returns. Each step has the job's whole time limit."""
    if _reports:
        _reports.send("step", step)


def _take(descriptor: int) -> int:
    """A pipe to the parent, with the null device left in its place so that no job can disturb it.

    On Windows, loading NumPy's libraries inspects stdin, and that waits for as long as another thread reads from it.
    """
    pipe, null = os.dup(descriptor), os.open(os.devnull, os.O_RDWR)
    os.dup2(null, descriptor)
    os.close(null)
    return pipe


def _listen(pipe: BinaryIO, jobs: SimpleQueue[Job]) -> None:
    """However the parent ends, its end of the pipe closes. This thread notices even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _outcome(job: Job) -> object:
    try:
        return job()
    except Refusal as refusal:
        return refusal
    except Exception:
        return RuntimeError(f"A job failed in its worker.\n{traceback.format_exc()}")


def main(niceness: int) -> None:
    global _reports
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    gc.set_threshold(20_000)  # A search makes many short-lived tuples, and no cycles.
    jobs: SimpleQueue[Job] = SimpleQueue()
    _reports = _Reports(os.fdopen(_take(sys.stdout.fileno()), "wb"))
    threading.Thread(target=_listen, args=(os.fdopen(_take(sys.stdin.fileno()), "rb"), jobs), daemon=True).start()
    threading.Thread(target=_reports.report_progress, daemon=True).start()
    while True:
        _reports.run(jobs.get())
