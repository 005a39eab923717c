"""Which processes on a SQLite file are alive. Each locks a file of its own, and the OS frees that when it dies."""

import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


class ProcessLocks:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        self.me = secrets.token_hex(8)
        self._folder = folder
        # Looking at a lock means taking it for a moment, which another onlooker would mistake for life.
        self._looking = FileLock(folder / "looking", thread_local=False)
        self._mine = FileLock(folder / f"{self.me}.holder", thread_local=False)
        with self._looking:
            self._mine.acquire()

    def alive(self) -> list[str]:
        with self._looking:
            return [path.stem for path in self._folder.glob("*.holder") if path.stem == self.me or _is_locked(path)]

    def close(self) -> None:
        self._mine.release()
        with suppress(OSError):
            Path(self._mine.lock_file).unlink()


def _is_locked(path: Path) -> bool:
    try:
        with FileLock(path, blocking=False):
            pass
    except Timeout:
        return True
    with suppress(OSError):
        path.unlink()
    return False
