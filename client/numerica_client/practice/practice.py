"""Going through some puzzles: the try on the board, and what is said of it."""

from typing import Self

from numerica_client.practice.book import PuzzleBook
from numerica_client.saved.puzzles import KeptPuzzle
from numerica_client.wording import moves_in_words
from numerica_protocol.board import Board, Move
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire.study import PuzzleAnswer

NO_PUZZLES = "You have no puzzles yet. Review a round, and its costly moves become puzzles."


class Practice:
    board: Board
    answer: PuzzleAnswer | None
    """Once the try has ended."""
    is_shown: bool
    """Whether that answer was given away."""

    def __init__(self, book: PuzzleBook, puzzles: list[KeptPuzzle]) -> None:
        """It begins with the first that is not solved. There must be at least one puzzle."""
        self.book, self.puzzles = book, puzzles
        self.place = next((place for place, kept in enumerate(puzzles) if not kept.solved), 0)
        self.again()

    @classmethod
    def of_all(cls, book: PuzzleBook) -> Self:
        """Raises a NumericaError if the book has none."""
        if not (puzzles := book.all()):
            raise NumericaError(book.trouble or NO_PUZZLES)
        return cls(book, puzzles)

    @property
    def kept(self) -> KeptPuzzle:
        return self.puzzles[self.place]

    @property
    def title(self) -> str:
        return f"Puzzle {self.place + 1} of {len(self.puzzles)}{', solved' * self.kept.solved}"

    @property
    def origin(self) -> str:
        board = self.kept.board
        return f"{board.rules.title}, call {board.rules.calls - board.calls_left} of {board.rules.calls}"

    @property
    def progress(self) -> str:
        return f"{sum(kept.solved for kept in self.puzzles)} of {len(self.puzzles)} solved"

    @property
    def is_last(self) -> bool:
        return self.place == len(self.puzzles) - 1

    @property
    def may_wait(self) -> bool:
        return self.answer is None and any(not answer.moves for answer in self.kept.puzzle.answers)

    def again(self) -> None:
        self.board, self.answer, self.is_shown = self.kept.board, None, False

    def step(self, by: int) -> None:
        self.place = (self.place + by) % len(self.puzzles)
        self.again()

    def play(self, move: Move) -> None:
        if self.answer:
            raise NumericaError("That try is over. Try again, or go on to the next puzzle.")
        self._reach(self.board.play(move))

    def wait(self) -> None:
        if not self.may_wait:
            raise NumericaError("This puzzle needs a move.")
        self._reach(self.board)

    def show_answer(self) -> None:
        self.answer, self.is_shown = self.kept.puzzle.answers[0], True
        self.board = self.kept.board.play_all(self.answer.moves)

    def verdict(self) -> list[str]:
        """A heading, and then the reasons. Empty while the try goes on."""
        answer, best = self.answer, self.kept.puzzle.answers[0]
        if answer is None:
            return []
        experts = f"The expert's move: {moves_in_words(self.kept.board, best.moves) or 'wait for the next call'}."
        if self.is_shown:
            return [experts, best.reason.text]
        if not answer.good:
            return [
                "That is the move that cost you." if answer.played else "There is a better move.",
                answer.reason.text,
            ]
        if answer is best:
            return ["Right! That is the expert's move.", best.reason.text]
        return [f"Right! {answer.reason.text}", f"{experts} {best.reason.text}"]

    def _reach(self, board: Board) -> None:
        if board.hand is None:
            answers = (each for each in self.kept.puzzle.answers if self.kept.board.play_all(each.moves) == board)
            if (answer := next(answers, None)) is None:
                raise NumericaError("This puzzle has no verdict on that move. Try another.")
            self.answer = answer
            if answer.good:
                self.book.mark_solved(self.kept)
        self.board = board
