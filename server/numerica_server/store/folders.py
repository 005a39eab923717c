"""Names that outlast a power cut. Syncing a file does not sync the folder that lists it."""

import os
from contextlib import suppress
from pathlib import Path


def make_folder(folder: Path) -> None:
    """SQLite syncs the folder that holds its file, but none above it. Another part of the program may have made it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for parent in folder.parents:
        sync_folder(parent)


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, some file systems cannot sync one, and one far above ours may not be readable.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
