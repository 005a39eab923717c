"""Seats kept on disk, so that they outlast a terminal. docs/commands.md describes the files."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, Self

from filelock import FileLock
from pydantic import BaseModel, Field

from numerica_client.connection.invite import BadInvite, Invite
from numerica_client.saved.private_file import write_private
from numerica_protocol.text import name_key
from numerica_protocol.wire.parts import Role

KEPT_DAYS = 90
LARGEST_FILE = 2**16
BUSY_SECONDS = 10.0


class OwnRoom(BaseModel):
    """A room that this machine runs."""

    command: Literal["host", "solo"]
    port: int | None = Field(ge=1, le=65535)
    """Where its guests come. None in solo play."""
    declined: bool = False
    """Whether its owner was asked to go on with it, and said no."""


class SavedSeat(BaseModel):
    version: Literal[1] = 1
    room: str
    invites: list[str]
    """As it was reached, and as its server gives it out."""
    token: str | None = Field(repr=False)
    """None for a host who gave up the seat and still runs the room."""
    role: Role
    name: str
    """Empty until the room has welcomed this seat."""
    asked_name: str
    """The room may have put a number after it, or handed over a seat with another."""
    own_room: OwnRoom | None = None
    device: str | None = Field(default=None, exclude_if=lambda device: device is None)
    """The public id of the key that it was taken with."""

    def is_at(self, invite: Invite) -> bool:
        for known in self.invites:
            with suppress(BadInvite):
                if invite.same_room(Invite.read(known)):
                    return True
        return False

    def answers_to(self, name: str) -> bool:
        return name_key(name) in (name_key(self.name), name_key(self.asked_name))


class HeldSeat:
    """A saved seat that no other client can take. The lock is the system's, so it dies with this process."""

    def __init__(self, path: Path, seat: SavedSeat) -> None:
        self.seat = seat
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)

    @property
    def is_saved(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 - unlike Path.exists, it never raises

    def lock(self) -> None:
        """Raises OSError if another client has it."""
        self._lock.acquire()

    def save(self, seat: SavedSeat) -> None:
        """Raises OSError, and leaves the file as it was, if it cannot be written."""
        self.seat = seat
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self.lock()
        write_private(self.path, seat.model_dump_json(indent=2).encode())

    def drop(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()

    def release(self) -> None:
        self._lock.release()
        if not self.is_saved:
            for suffix in (".draft", ".lock"):
                with suppress(OSError):
                    self.path.with_suffix(suffix).unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Ends a use of the seat, from which its age is counted."""
        with suppress(OSError):
            os.utime(self.path)
        self.release()


class Seats:
    """The saved seats of one data folder. A file that cannot be read is passed over and never changed."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "seats"

    def new(self, seat: SavedSeat) -> HeldSeat:
        """Not on disk until it is saved."""
        # The name holds nothing that a server chose, and is never used twice.
        return HeldSeat(self.folder / f"{secrets.token_hex(8)}.json", seat)

    def take(self, wanted: Callable[[SavedSeat], object]) -> Iterator[HeldSeat]:
        """The wanted seats that no client holds, the last used first. Release each."""
        for path, _ in self._files():
            if held := _hold(path, wanted):
                yield held

    def in_use(self, wanted: Callable[[SavedSeat], object]) -> list[SavedSeat]:
        """The wanted seats that a running client holds."""
        seats = []
        for path, _ in self._files():
            if (seat := _read(path)) and wanted(seat):
                if held := _hold(path, wanted):
                    held.release()
                else:
                    seats.append(seat)
        return seats

    def own_rooms(self) -> list[str]:
        """The codes of the rooms that this computer runs."""
        return [seat.room for path, _ in self._files() if (seat := _read(path)) and seat.own_room]

    @contextmanager
    def one_at_a_time(self) -> Iterator[None]:
        """So that of two clients that start together, the second sees the seat of the first. Raises OSError."""
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder.with_suffix(".lock"), timeout=BUSY_SECONDS, mode=0o600):
            yield

    def forget_old(self, now: Callable[[], float] = time.time) -> None:
        """All but those of this computer's own games, which wait for as long as it takes."""
        oldest = now() - KEPT_DAYS * 24 * 3600
        for path, used in self._files():
            if used < oldest and (held := _hold(path, lambda seat: not seat.own_room)):
                held.drop()

    def _files(self) -> list[tuple[Path, float]]:
        files = []
        with suppress(OSError):
            for path in self.folder.glob("*.json"):
                with suppress(OSError):
                    files.append((path, path.stat().st_mtime))
        return sorted(files, key=lambda file: -file[1])


def _hold(path: Path, wanted: Callable[[SavedSeat], object]) -> HeldSeat | None:
    seat = _read(path)
    if seat is None or not wanted(seat):
        return None
    held = HeldSeat(path, seat)
    try:
        held.lock()
    except OSError:
        return None
    # Its last holder may have changed or dropped it between the reading and the locking.
    if _read(path) == seat:
        return held
    held.release()
    return None


def _read(path: Path) -> SavedSeat | None:
    try:
        with path.open("rb") as file:
            return SavedSeat.model_validate_json(file.read(LARGEST_FILE))
    except (OSError, ValueError):
        return None
