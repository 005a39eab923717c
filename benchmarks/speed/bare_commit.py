"""One small row committed to SQLite as the store does it, with nothing else: no ack can be quicker."""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from numerica_server.store.sqlite_file import connect

COMMITS = 500
APART_SECONDS = 0.002


def bare_commit_ms() -> float:
    times = []
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, closing(connect(Path(folder, "rooms"))) as database:
        for number in range(COMMITS):
            time.sleep(APART_SECONDS)
            began = time.perf_counter()
            database.execute("INSERT INTO journal VALUES ('BBBBB', ?, ?)", (number, "x" * 70))
            times.append(time.perf_counter() - began)
    return 1000 * median(times)
