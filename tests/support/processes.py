import os
import re
import subprocess
import sys
from pathlib import Path

PATIENCE = 60


class ServerProcess:
    """A real `numerica serve` on loopback. It comes back on the same port each time it is started."""

    def __init__(self, home, *options, env=None, command=(sys.executable, "-m", "numerica_client.cli"), port=0):
        self.home, self.options, self.env = Path(home), options, env or {}
        self.command, self.port = command, port
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.home.mkdir(parents=True, exist_ok=True)
        command = [*self.command, "serve", "--port", str(self.port), *self.options]
        env = os.environ | {"NUMERICA_HOME": str(self.home), "NUMERICA_MAX_ROOMS_PER_ADDRESS": "0"} | self.env
        with (self.home / "server.log").open("a") as log:
            self.process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log, text=True)
        listening = re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert listening, f"the server did not start: {self.log()}"
        self.port = int(listening[1])

    def kill(self):
        self.process.kill()
        self._wait()

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return self._wait()

    def log(self):
        return (self.home / "server.log").read_text(errors="replace")

    def _wait(self):
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        return self.process.returncode

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
