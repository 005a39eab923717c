"""Somebody's own bot: a Python file with a function `play` from a board to moves. It runs only in worker processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from numerica_protocol.board import Board
from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.worker_pool import WorkerLost, WorkerPool

MOST_BYTES = 10_000_000
CALL_SECONDS = 10
"""For which one call, or loading the file, may compute. It may also wait for so long without computing."""


class BotFile(NamedTuple):
    name: str
    """As it was typed."""
    path: str
    source: bytes
    """Read once, so that saving the file changes nothing in the middle of a run."""

    @classmethod
    def read(cls, name: str) -> Self:
        try:
            path = Path(name).expanduser().absolute()
            with path.open("rb") as file:
                source = file.read(MOST_BYTES + 1)
        except (OSError, RuntimeError) as error:
            raise NumericaError(f"Cannot read {name}: {getattr(error, 'strerror', 'no such home folder')}.") from None
        if len(source) > MOST_BYTES:
            raise NumericaError(f"{name} is too large. A bot's file can have {MOST_BYTES:,} bytes.")
        if b"\0" in source:
            raise NumericaError(f"{name} is not text that Python can read. Save it as plain text, in UTF-8.")
        return cls(name, str(path), source)

    def line(self, number: int) -> str:
        return b"".join(self.source.splitlines()[number - 1 : number]).decode("utf-8-sig", "replace").strip()


class Where(NamedTuple):
    deal: int | None
    """None in a room."""
    board: Board | None
    """None while the file is being loaded."""
    line: int | None = None
    """Of the bot's own file."""

    @property
    def call(self) -> int | None:
        return self.board.rules.calls - self.board.calls_left if self.board else None


class Printed(NamedTuple):
    where: Where
    text: str


@dataclass
class Printout:
    """The first lines that a bot printed."""

    most: int
    lines: list[Printed] = field(default_factory=list)
    count: int = 0
    """With those that were not kept."""

    def extend(self, more: "Printout") -> None:
        self.lines += more.lines[: self.most - len(self.lines)]
        self.count += more.count


class Fault(NamedTuple):
    where: Where
    what: str
    """Sentences about the bot."""
    printed: tuple[str, ...] = ()
    """The last lines that it printed in that call."""


class BotFailed(NumericaError):
    def __init__(self, file: BotFile, fault: Fault) -> None:
        super().__init__(fault.what)
        self.file, self.fault = file, fault


def bot_pool(size: int) -> WorkerPool:
    """For one file only, since the modules that it imports stay loaded."""
    return WorkerPool(size, niceness=10, cpu_seconds=CALL_SECONDS, frozen_seconds=CALL_SECONDS)


@contextmanager
def reporting_loss(file: BotFile, rules: RuleSet) -> Iterator[None]:
    """Around the jobs of `bot_runner`, which name each deal and board before the bot sees it."""
    try:
        yield
    except WorkerLost as lost:
        deal, parts = lost.step or (None, None)
        line = next((number for path, number in lost.lines if path == file.path), None)
        what = "It ended its process, or crashed." if lost.cause == "died" else f"It took over {CALL_SECONDS} seconds."
        raise BotFailed(file, Fault(Where(deal, Board(rules, *parts) if parts else None, line), what)) from None
