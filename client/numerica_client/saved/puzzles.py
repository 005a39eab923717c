"""The puzzles that this device keeps from its players' reviews. docs/coach.md describes the file."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Literal, Self

from filelock import FileLock
from pydantic import BaseModel, model_validator

from numerica_client.saved.private_file import write_private
from numerica_client.saved.versioned import FileTrouble, read_versioned
from numerica_protocol.board import STACKS, Board
from numerica_protocol.errors import Refusal
from numerica_protocol.wire.parts import RulesView
from numerica_protocol.wire.study import Puzzle

MOST_PUZZLES = 100
_BUSY_SECONDS = 1.0


class KeptPuzzle(BaseModel):
    rules: RulesView
    day: date
    """When it was first kept."""
    puzzle: Puzzle
    solved: bool = False

    @property
    def board(self) -> Board:
        return self.puzzle.board.under(self.rules.rule_set)

    @property
    def id(self) -> str:
        """The same for the same board, whichever review it came from."""
        board = self.board
        return hashlib.sha256(repr((board.rules.sequences, *board[1:])).encode()).hexdigest()

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        board = self.board
        unstacked = Counter(number for stack in range(len(STACKS)) for number in board.to_come(stack))
        called = Counter(number for pile in (*board.columns, [board.hand] if board.hand else []) for number in pile)
        heights = zip(board.stacks, board.rules.sequences, strict=True)
        if called - unstacked or any(not board.rules.starters <= height <= len(row) for height, row in heights):
            raise ValueError("not a board of its game")
        try:
            for answer in self.puzzle.answers:
                board.play_all(answer.moves)
        except Refusal:
            raise ValueError("an answer breaks the rules") from None
        return self


class Puzzles(BaseModel):
    version: Literal[1] = 1
    puzzles: list[KeptPuzzle]
    """The newest first."""

    def add(self, new: list[KeptPuzzle]) -> None:
        """Above the limit the oldest go, and those that are solved before any other."""
        known = {kept.id for kept in self.puzzles}
        self.puzzles[:0] = [kept for kept in new if kept.id not in known]
        while len(self.puzzles) > MOST_PUZZLES:
            self.puzzles.remove(next((kept for kept in reversed(self.puzzles) if kept.solved), self.puzzles[-1]))

    def mark_solved(self, puzzle: KeptPuzzle) -> None:
        for kept in self.puzzles:
            kept.solved |= kept.id == puzzle.id


class PuzzlesFile:
    """Those of one key. Every method raises FileTrouble if the file cannot be used."""

    def __init__(self, data_folder: Path, device: str) -> None:
        self.path = data_folder / "puzzles" / f"{device}.json"

    def read(self) -> Puzzles:
        return read_versioned(self.path, Puzzles) or Puzzles(puzzles=[])

    @contextmanager
    def changing(self) -> Iterator[Puzzles]:
        """As the file now stands, since another terminal may have changed it."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.parent / "puzzles.lock", timeout=_BUSY_SECONDS, mode=0o600):
                puzzles = self.read()
                before = puzzles.model_dump_json()
                yield puzzles
                if (after := puzzles.model_dump_json()) != before:
                    write_private(self.path, after.encode())
        except OSError as error:
            raise FileTrouble(f"Cannot write {self.path}: {error.strerror or 'it is in use'}.") from None

    def delete(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise FileTrouble(f"Cannot delete {self.path}: {error.strerror}.") from None
