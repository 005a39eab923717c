"""The review of the round that has just been tallied."""

from collections.abc import Iterable

from textual.content import Content

from numerica_client.saved.puzzles import KeptPuzzle
from numerica_client.tui.review.page import ReviewPage
from numerica_client.tui.room.session import Session
from numerica_client.tui.room.status_line import status_lines
from numerica_protocol.text import in_line
from numerica_protocol.wire.messages import Reviewed
from numerica_protocol.wire.offers import Offer


class ReviewScreen(ReviewPage):
    def __init__(self, session: Session, offer: Offer) -> None:
        super().__init__(session.table.rules, session.room_info.computer.puzzles)
        self._session, self._offer = session, offer

    @property
    def review(self) -> Reviewed | None:
        return self._session.review

    @property
    def puzzles(self) -> list[KeptPuzzle]:
        return self._session.puzzles

    def ask(self) -> None:
        self._session.ask_expert(self._offer)

    def titles(self) -> tuple[str, str, str]:
        return "Review", f"Round {self._session.table.room.round}", self._session.table.me.name

    def status(self) -> Iterable[Content]:
        if waiting := in_line(self._session.table.place_in_line("review")):
            return status_lines(self._session, Content(waiting))
        mine = self._session.table.my_row
        return status_lines(self._session, self.verdict(mine.score if mine else None))
