"""A copy of a SQLite store as it was at one moment."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from numerica_server.maintenance.reading import read_only
from numerica_server.store.base import StoreError
from numerica_server.store.folders import sync_folder


def back_up(source: Path, target: Path) -> int:
    """Returns its size. The copy gets its name only once it is whole, checked and on the disk."""
    # SQLite would take a WAL that was left under that name for the copy's own.
    for taken in (target, Path(f"{target}-wal")):
        if os.path.lexists(taken):
            raise _in_the_way(taken)
    with read_only(source) as store:
        try:
            with TemporaryDirectory(prefix=".numerica-backup-", dir=target.parent) as folder:
                draft = Path(folder, "unfinished").resolve()
                draft.touch(mode=0o600)
                store.execute("VACUUM INTO ?", (str(draft),))
                _check(draft)
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
                _name(draft, target)
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"Cannot write {target}: {cause}. No backup was made.") from None
    sync_folder(target.parent)
    return target.stat().st_size


def _check(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        [(verdict,)] = copy.execute("PRAGMA integrity_check(1)").fetchall()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))


def _name(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # Unlike a rename, it never replaces a file that has appeared meanwhile.
    except OSError:  # Some file systems have no links, such as that of most memory sticks.
        if os.path.lexists(target):
            raise _in_the_way(target) from None
        draft.rename(target)


def _in_the_way(path: Path) -> StoreError:
    what = "is a folder. Name a new file in it" if path.is_dir() else "is there already. Choose another name"
    return StoreError(f"{path} {what}: a backup replaces nothing.")
