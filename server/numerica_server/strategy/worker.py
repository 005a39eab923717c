"""A worker process: it reads pickled jobs from its parent on stdin, and writes what came of each to stdout."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import BinaryIO

from numerica_protocol.errors import Refusal

Job = Callable[[], object]


def _take_stdin() -> BinaryIO:
    """The parent's pipe, with the null device left in its place.

    On Windows, loading NumPy's libraries inspects stdin, and that waits for as long as another thread reads from it.
    """
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    null = os.open(os.devnull, os.O_RDONLY)
    os.dup2(null, sys.stdin.fileno())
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(_take_stdin(), jobs), daemon=True).start()
    while True:
        answers.write(pickle.dumps(_outcome(jobs.get())))
        answers.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
