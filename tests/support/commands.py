"""The `numerica` command as a process of its own, in line mode."""

import os
import queue
import re
import subprocess
import sys
import threading
import time

PATIENCE = 120
PERFECT_ORDER = list(range(1, 14)) * 4


def program():
    """.ci/installed points this at an installed copy."""
    installed = os.environ.get("NUMERICA_UNDER_TEST")
    return [installed] if installed else [sys.executable, "-m", "numerica_client.cli"]


class Command:
    """Its input stays open until `end_input`. Both of its outputs are read as one."""

    def __init__(self, home, *arguments, environment=None, stdin=subprocess.PIPE, command=None):
        home.mkdir(parents=True, exist_ok=True)
        self.process = subprocess.Popen(
            [*(command or program()), *map(str, arguments)],
            cwd=home,
            env=os.environ | {"NUMERICA_HOME": str(home), "PYTHONIOENCODING": "utf-8"} | (environment or {}),
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.heard = []
        self._lines = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def end_input(self):
        if self.process.stdin:
            self.process.stdin.close()

    def expect(self, pattern):
        """Read on to the next line that has this in it, and return the match."""
        for line in self._read_on(pattern):
            if match := re.search(pattern, line):
                return match
        raise AssertionError(f"It ended without {pattern!r}:\n{self.output}")

    def invite(self):
        """That of a host, on loopback whatever address it printed."""
        port, code = self.expect(r"Invite: http://\S+:(\d+)/(\w+)").groups()
        return f"http://127.0.0.1:{port}/{code}"

    def wait(self):
        """Its exit code."""
        for _ in self._read_on("the end"):
            pass
        assert "Traceback" not in self.output, self.output
        return self.process.wait(PATIENCE)

    def stop(self, signal_number):
        self.process.send_signal(signal_number)
        return self.wait()

    @property
    def output(self):
        return "\n".join(self.heard)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)
        self.end_input()
        self.process.stdout.close()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def _read_on(self, awaited):
        # One deadline for all the lines, since a command that is stuck may keep talking.
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise AssertionError(f"Still waiting for {awaited!r} after:\n{self.output}") from None
            if line is None:
                self._lines.put(None)
                return
            self.heard.append(line)
            yield line


def deal_file(folder, order=PERFECT_ORDER):
    path = folder / "deal.txt"
    path.write_text(" ".join(map(str, order)))
    return path
