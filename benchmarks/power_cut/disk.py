"""A folder that forgets what was not synced, as a disk may when the power is cut. layer.c logs what is done to it.

It promises only what POSIX does. A file's content is safe once that file has been synced, and its name, or the lack of
it, once its folder has been.
"""

import os
import random
import shutil
import struct
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

HEAD, COUNTDOWN = struct.Struct("6q"), struct.Struct("i28s")
SECTOR = 512


class Kind(IntEnum):
    WRITE, TRUNCATE, SYNC, CREATE, DELETE = range(5)


class Call(NamedTuple):
    kind: Kind
    path: Path
    offset: int
    """Of a write. For a truncation it is the new size, and for a deletion the file's inode."""
    old_size: int
    old: bytes
    new: bytes


@dataclass
class File:
    path: Path
    """Where it is now, which for a deleted one is among the notes."""
    unsynced: list[Call] = field(default_factory=list)


def why_not() -> str | None:
    if not Path("/proc/self/fd").is_dir():
        return "the layer under SQLite needs Linux"
    return None if shutil.which("cc") else "there is no C compiler: apt-get install gcc libc6-dev"


class Disk:
    def __init__(self, folder: Path, notes: Path) -> None:
        """Both folders are made, and must be on one file system."""
        self.folder, self._notes, self.honours_syncs = folder.resolve(), notes.resolve(), True
        folder.mkdir(parents=True)
        notes.mkdir(parents=True)
        self._log, layer = notes / "log", self._notes / "layer.so"
        self._log.touch()
        (notes / "countdown").write_bytes(COUNTDOWN.pack(0, b""))
        source = Path(__file__).with_name("layer.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-O1", "-Wall", "-o", layer, source, "-ldl"], check=True)
        self.env = {"LD_PRELOAD": str(layer), "POWER_CUT_WATCHED": str(self.folder)}
        """For the process that is to use it."""
        self.env["POWER_CUT_NOTES"] = str(self._notes)

    def kill_at(self, calls: int, ending: str = "") -> None:
        """Kill the process in place of that many-th call from now on a path with that ending. With 0, don't."""
        with (self._notes / "countdown").open("r+b") as countdown:
            countdown.write(COUNTDOWN.pack(calls, ending.encode()))

    def keep_power(self) -> None:
        """After the process has died by itself. What it did not sync is still at risk from the next cut."""
        os.truncate(self._log, max((end for _, end in self._calls()), default=0))

    def cut_power(self, kept_share: float = 0) -> Counter[str]:
        """After the process has died. Each unsynced sector, size and name is kept with that chance.

        Returns how many changes were at risk, by the name of their file.
        """
        files, names = self._unsynced()
        at_risk = Counter(call.path.name for file in files for call in file.unsynced)
        for file in files:
            if file.unsynced and file.path.exists():
                _drop_writes(file, kept_share)
        for path in sorted(names, reverse=True):  # A folder after what is in it.
            first, *later = names[path]
            _put_in_place(path, [first, *(each for each in later if random.random() < kept_share)][-1])
            at_risk[path.name] += len(later)
        for deleted in self._notes.glob("*.deleted"):
            deleted.unlink()
        os.truncate(self._log, 0)
        return at_risk

    def _unsynced(self) -> tuple[list[File], dict[Path, list[File | None]]]:
        """Every file, and what each name has stood for since its folder was last synced."""
        named: dict[Path, File] = {}
        deleted: list[File] = []
        names: defaultdict[Path, list[File | None]] = defaultdict(list)
        for call, _ in self._calls():
            file = named.setdefault(call.path, File(call.path))
            match call.kind:
                case Kind.WRITE | Kind.TRUNCATE:
                    file.unsynced.append(call)
                case Kind.SYNC if self.honours_syncs:
                    file.unsynced.clear()
                    for path in [path for path in names if path.parent == call.path]:
                        del names[path]
                case Kind.CREATE:
                    names[call.path] += [file] if names[call.path] else [None, file]
                case Kind.DELETE:
                    names[call.path] += [None] if names[call.path] else [file, None]
                    file.path = self._notes / f"{call.offset}.deleted"
                    deleted.append(named.pop(call.path))
        return [*named.values(), *deleted], names

    def _calls(self) -> Iterator[tuple[Call, int]]:
        """Each with where it ends in the log. The last may have been cut short by a kill, and then was not made."""
        log, end = self._log.read_bytes(), 0
        while end + HEAD.size <= len(log):
            kind, offset, old_size, *lengths = HEAD.unpack_from(log, end)
            end, parts = end + HEAD.size, []
            for length in lengths:
                parts.append(log[end : end + length])
                end += length
            if end <= len(log):
                yield Call(Kind(kind), Path(os.fsdecode(parts[0])), offset, old_size, parts[1], parts[2]), end


def _drop_writes(file: File, kept_share: float) -> None:
    with file.path.open("r+b", buffering=0) as content:
        for call in reversed(file.unsynced):
            os.pwrite(content.fileno(), call.old, call.offset)
            content.truncate(call.old_size)
        for call in file.unsynced:
            if call.kind is Kind.TRUNCATE and random.random() < kept_share:
                content.truncate(call.offset)
            for start, data in _sectors(call.offset, call.new):
                if random.random() < kept_share:
                    os.pwrite(content.fileno(), data, start)


def _sectors(offset: int, data: bytes) -> Iterator[tuple[int, bytes]]:
    while data:
        length = SECTOR - offset % SECTOR
        yield offset, data[:length]
        offset, data = offset + length, data[length:]


def _put_in_place(path: Path, file: File | None) -> None:
    if file and file.path != path:
        file.path.replace(path)
    elif file is None and path.is_dir():
        shutil.rmtree(path)
    elif file is None:
        path.unlink(missing_ok=True)
