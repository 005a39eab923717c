"""OpenSSH's own client against a door on loopback. It reads none of this account's keys or settings."""

import codecs
import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

import psutil
import pyte

from tests.support.commands import PATIENCE, Command
from tests.support.processes import ServerProcess

ALTERNATE_SCREEN = 1049


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", path], check=True)
    return path


def client_options(folder, port, key=None):
    options = {
        "Port": port,
        "UserKnownHostsFile": folder / "known_hosts",
        "GlobalKnownHostsFile": os.devnull,
        "StrictHostKeyChecking": "accept-new",
        "IdentityAgent": "none",
        "IdentitiesOnly": "yes",
        "IdentityFile": key or "none",
        "PubkeyAuthentication": "yes" if key else "no",
    }
    return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in options.items())]


def workers_of(process):
    def is_worker(child):
        try:
            return "numerica_client.door.worker" in child.cmdline()
        except psutil.Error:
            return False

    return list(filter(is_worker, psutil.Process(process.pid).children()))


class Ssh:
    """The ways to come through one door."""

    def __init__(self, folder, port):
        self.folder, self.ssh_port = folder, port

    def line(self, user, *command, key=None, options=()):
        return ["ssh", *options, *client_options(self.folder, self.ssh_port, key), "-l", user, "127.0.0.1", *command]

    def piped(self, *arguments, **details):
        return Command(self.folder / "guest", command=self.line(*arguments, **details))

    def run(self, *arguments, typed="", **details):
        line = self.line(*arguments, **details)
        return subprocess.run(line, input=typed, capture_output=True, text=True, timeout=PATIENCE)

    def window(self, *arguments, size=(100, 30), term="xterm-256color", key=None, options=()):
        return Window(self.line(*arguments, key=key, options=["-t", *options]), size, term)


class DoorServer(ServerProcess, Ssh):
    """`numerica serve --ssh-port`."""

    def __init__(self, home, *options, **details):
        super().__init__(home, **details)
        self.folder, self.ssh_port, self._more = self.home, 0, options

    def start(self):
        self.options = ("--ssh-port", str(self.ssh_port), *map(str, self._more))
        super().start()
        said = re.search(r"ssh -p (\d+) CODE@\S+ \(host key (\S+)\)", self.process.stdout.readline())
        self.ssh_port, self.fingerprint = int(said[1]), said[2]

    @property
    def workers(self):
        return workers_of(self.process)


def on_a_terminal(line, size, environment):
    """The process, and the descriptor at which its terminal is read and typed on."""
    ours, theirs = pty.openpty()
    set_size(ours, size)
    process = subprocess.Popen(
        line, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | environment, start_new_session=True
    )
    os.close(theirs)
    return process, ours


def set_size(descriptor, size):
    fcntl.ioctl(descriptor, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))


class Screen(pyte.Screen):
    """A full-screen app begins on a blank screen, so that no test takes the last app's words for the next one's."""

    def set_mode(self, *modes, **options):
        if ALTERNATE_SCREEN in modes:
            self.erase_in_display(2)
        super().set_mode(*modes, **options)


class Window:
    """A program in an emulated terminal."""

    def __init__(self, line, size=(100, 30), term="xterm-256color", environment=None):
        self.process, self._descriptor = on_a_terminal(line, size, {"TERM": term} | (environment or {}))
        self.screen = Screen(*size)
        self.received = ""
        self._stream, self._decoder = pyte.Stream(self.screen), codecs.getincrementaldecoder("utf-8")()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, text):
        os.write(self._descriptor, text.encode() if isinstance(text, str) else text)

    def press(self, keys, until):
        """Again if need be, as a person would: the app ignores a key that comes just after the screen has changed."""
        for _ in range(PATIENCE // 3):
            self.type(keys)
            if self._read_until(lambda: re.search(until, self.text), 3):
                return
        raise AssertionError(f"{keys!r} never led to {until!r}:\n{self.text}")

    def click(self, words, until):
        self.expect(re.escape(words))
        row = next(row for row, line in enumerate(self.screen.display) if words in line)
        place = f"0;{self.screen.display[row].index(words) + 1};{row + 1}"
        self.press(f"\x1b[<{place}M\x1b[<{place}m", until)

    def resize(self, size):
        self.screen.resize(size[1], size[0])
        set_size(self._descriptor, size)
        self.process.send_signal(signal.SIGWINCH)

    def expect(self, pattern):
        assert self._read_until(lambda: re.search(pattern, self.text), PATIENCE), f"No {pattern!r} in:\n{self.text}"
        return re.search(pattern, self.text)

    def wait(self):
        """Its exit code."""
        self._read_until(lambda: False, PATIENCE)
        return self.process.wait(1)

    def _read_until(self, condition, seconds):
        deadline = time.monotonic() + seconds
        while not condition():
            if not select.select([self._descriptor], [], [], max(0, deadline - time.monotonic()))[0]:
                return False
            try:
                text = self._decoder.decode(os.read(self._descriptor, 2**16))
            except OSError:  # The program has ended.
                return False
            self.received += text
            self._stream.feed(re.sub(r"\x1b\[[<>]\d*u|\x1b\[\?\d+\$p", "", text))  # pyte would print parts of these.
        return True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._descriptor)
