"""One player's puzzles. Trouble with a file stops no practice: what cannot be saved lasts for this run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from numerica_client.saved.players import Key
from numerica_client.saved.puzzles import KeptPuzzle, Puzzles, PuzzlesFile
from numerica_client.saved.versioned import FileTrouble
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.parts import RulesView
from numerica_protocol.wire.study import Review


class PuzzleBook:
    def __init__(self, files: Sequence[PuzzlesFile] = ()) -> None:
        """New puzzles go in the first file. With none, they are kept in memory."""
        self._files, self._unsaved = files, Puzzles(puzzles=[])
        self.trouble = ""
        """Why a file could not be used, the last time that one could not."""

    @classmethod
    def of(cls, data_folder: Path, keys: Sequence[Key]) -> "PuzzleBook":
        return cls([PuzzlesFile(data_folder, key.device) for key in keys])

    def all(self) -> list[KeptPuzzle]:
        """Those still to solve come first, and then the newest."""
        found: dict[str, KeptPuzzle] = {}
        for kept in [*self._unsaved.puzzles, *(kept for _, puzzles in self._saved() for kept in puzzles)]:
            found.setdefault(kept.id, kept).solved |= kept.solved
        return sorted(found.values(), key=lambda kept: (kept.solved, -kept.day.toordinal()))

    def keep(self, rules: RuleSet, review: Review, first_choice: PuzzlesFile | None = None) -> list[KeptPuzzle]:
        """Returns that review's puzzles, as they are kept."""
        theirs, today = [], date.today()
        for costly in review.costliest:
            with suppress(ValidationError):  # Only a faulty server sends one that cannot be played.
                if costly.puzzle:
                    theirs.append(KeptPuzzle(rules=RulesView.of(rules), day=today, puzzle=costly.puzzle))
        known = {kept.id: kept for kept in self.all()} if theirs else {}
        if new := [kept for kept in theirs if kept.id not in known]:
            self._add(new, first_choice or next(iter(self._files), None))
        return [known.get(kept.id, kept) for kept in theirs]

    def mark_solved(self, puzzle: KeptPuzzle) -> None:
        puzzle.solved = True
        self._unsaved.mark_solved(puzzle)
        for file, puzzles in self._saved():
            if any(kept.id == puzzle.id and not kept.solved for kept in puzzles):
                with self._noting_trouble(), file.changing() as saved:
                    saved.mark_solved(puzzle)

    def _add(self, new: list[KeptPuzzle], file: PuzzlesFile | None) -> None:
        if file:
            with self._noting_trouble():
                with file.changing() as saved:
                    saved.add(new)
                return
        self._unsaved.add(new)

    def _saved(self) -> list[tuple[PuzzlesFile, list[KeptPuzzle]]]:
        found = []
        for file in self._files:
            with self._noting_trouble():
                found.append((file, file.read().puzzles))
        return found

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except FileTrouble as trouble:
            self.trouble = str(trouble)
