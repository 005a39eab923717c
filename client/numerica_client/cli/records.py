"""Opening a record's file and checking it, with a bar of progress at a terminal."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.terminal import is_terminal
from numerica_protocol.files.record import Record
from numerica_protocol.files.record_file import LARGEST_RECORD, RecordFile
from numerica_protocol.files.verify import BadRecord, Checked, verify_rounds

QUICK_BYTES = 200_000
"""A smaller file is checked before a bar could be read."""


def check_record(path: Path, *, keep_rounds: bool) -> tuple[Checked, Record]:
    """Without `keep_rounds`, one round at a time is in memory, and the record comes back with none."""
    try:
        with _open(path) as file, _bar(file) as bar:
            reading = bar.add_task("Reading", total=1)
            opened = RecordFile(file, lambda share: bar.update(reading, completed=share))
            bar.remove_task(reading)
            checking = bar.add_task("Checking", total=opened.boards)
            record = opened.whole() if keep_rounds else opened.heading
            rounds = record.rounds if keep_rounds else opened.rounds()
            return verify_rounds(record, rounds, lambda: bar.advance(checking)), record
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.", Exit.USAGE) from None
    except BadRecord as fault:
        raise Failure(f"{path}: {fault}") from None


@contextmanager
def _open(path: Path) -> Iterator[BinaryIO]:
    """A record is read more than once, so what comes through a pipe is put in a file first."""
    with path.open("rb") as file:
        if path.is_file():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            while copy.tell() <= LARGEST_RECORD and (piece := file.read(2**20)):
                copy.write(piece)
            yield copy


def _bar(file: BinaryIO) -> Progress:
    is_shown = is_terminal(sys.stderr) and file.seek(0, 2) > QUICK_BYTES
    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True, disable=not is_shown)
