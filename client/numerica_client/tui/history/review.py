"""The review of a past round."""

from collections.abc import Iterable

from textual.content import Content

from numerica_client.history.past import Library, OpenMatch
from numerica_client.saved.puzzles import KeptPuzzle
from numerica_client.tui.drawing.text import TROUBLE, line
from numerica_client.tui.review.page import ReviewPage
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire.messages import Reviewed


class PastReviewScreen(ReviewPage):
    def __init__(self, library: Library, match: OpenMatch, number: int) -> None:
        super().__init__(match.result.rules.rule_set, library.puzzles)
        self._library, self._match, self._number = library, match, number
        self._review: Reviewed | None = None
        self._puzzles: list[KeptPuzzle] = []
        self._trouble = self._place_in_line = ""

    @property
    def review(self) -> Reviewed | None:
        return self._review

    @property
    def puzzles(self) -> list[KeptPuzzle]:
        return self._puzzles

    def ask(self) -> None:
        self._trouble = self._place_in_line = ""
        self.run_worker(self._work_out(), exclusive=True)

    def titles(self) -> tuple[str, str, str]:
        return "Review", f"{self._match.result.day} · Round {self._number}", ""

    def status(self) -> Iterable[Content]:
        if self._trouble:
            yield line((self._trouble, TROUBLE))
        elif self._place_in_line and self._review is None:
            yield line(self._place_in_line)
        else:
            yield self.verdict(self._match.to_review(self._number).score)

    def _tell_place(self, sentence: str) -> None:
        self._place_in_line = sentence
        self.show()

    async def _work_out(self) -> None:
        try:
            self._review = await self._library.review(self._match, self._number, self._tell_place)
            self._puzzles = self._library.keep_puzzles(self._match, self._review)
        except NumericaError as error:
            self._trouble = str(error)
        self.show()
