"""The two servers, each as a process of its own whose CPU time and memory can be read. Linux only."""

import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.colyseus_format import Colyseus
from numerica_client.connection.invite import Invite
from numerica_client.load.plan import LoadFailed
from numerica_client.load.wire_format import Numerica, WireFormat

COLYSEUS = Path(__file__).parents[1] / "colyseus"
CORES = sorted(os.sched_getaffinity(0))


class Contender(NamedTuple):
    name: str
    command: list[str]
    wire_format: Callable[[Invite], WireFormat]


OURS = Contender("Numerica", [sys.executable, "-m", "numerica_client.cli", "serve", "--port", "0"], Numerica)
THEIRS = Contender("Colyseus", ["node", str(COLYSEUS / "server.js")], Colyseus)


@contextmanager
def earlier(commit: str) -> Iterator[Contender]:
    """Our server as it was at that commit, on the libraries that are installed now."""
    packages = ["protocol", "server", "client"]
    archive = subprocess.run(["git", "archive", commit, *packages], cwd=COLYSEUS.parents[1], capture_output=True)
    if archive.returncode:
        raise LoadFailed(f"git cannot give {commit}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        path = os.pathsep.join(str(Path(folder, package)) for package in packages)
        yield Contender(commit, ["env", f"PYTHONPATH={path}", *OURS.command], Numerica)


class Running(NamedTuple):
    pid: int
    wire_format: WireFormat
    socket_url: str

    def cpu_seconds(self) -> float:
        """Of all its threads, in user code and in the kernel. The clock's id is what clock_getcpuclockid gives."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def resident_bytes(self) -> int:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


@contextmanager
def running(contender: Contender, pinned: bool = True) -> Iterator[Running]:
    """If `pinned`, on the first core, while this process takes the last."""
    # Not in /tmp, which may be in memory, where a commit would cost nothing.
    with tempfile.TemporaryDirectory(prefix="numerica-", dir="/var/tmp") as home:
        env = {name: value for name, value in os.environ.items() if not name.startswith("NUMERICA_")}
        env |= {"NUMERICA_HOME": home, "NUMERICA_MAX_ROOMS_PER_ADDRESS": "0", "NODE_ENV": "production"}
        log = Path(home, "log")
        os.sched_setaffinity(0, CORES[:1] if pinned else CORES)
        with (
            log.open("w") as errors,
            subprocess.Popen(contender.command, env=env, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
        ):
            try:
                os.sched_setaffinity(0, CORES[-1:] if pinned else CORES)
                found = process.stdout and re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
                if not found:
                    raise LoadFailed(f"{contender.name} did not start:\n{log.read_text()}")
                socket_url = f"{found[0].replace('http', 'ws')}/ws"
                yield Running(process.pid, contender.wire_format(Invite.read_server(found[0])), socket_url)
            finally:
                process.kill()
