"""What the screens of a room share: the connection, and what the app remembers beyond the table."""

import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from numerica_client.aids.desk import Desk
from numerica_client.aids.solo import SoloGames
from numerica_client.connection.connection import Connection, Update
from numerica_client.connection.link import LinkState
from numerica_client.front_end import RoomInfo
from numerica_client.saved.puzzles import KeptPuzzle
from numerica_client.table.table import CHAT_LINES, RETRIED
from numerica_client.tui.input.guarded_app import GuardedApp
from numerica_client.tui.room.alerts import Alerts
from numerica_client.tui.widgets.dialog import Dialog
from numerica_client.wording import move_in_words
from numerica_protocol.board import COLUMN_INDEX
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import counted
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.offers import Offer
from numerica_protocol.wire.rows import Named

REMARK_SECONDS = 8.0


class Remark(NamedTuple):
    text: str
    trouble: bool
    until: float


def _urgent_text(update: Update) -> str:
    """A move is checked here before it is sent, so one that the server refuses came too late."""
    if isinstance(update, m.Error) and update.id is not None and update.code not in RETRIED:
        return update.message
    return update.text if isinstance(update, m.Notice) and update.personal else ""


class Session:
    def __init__(
        self, app: GuardedApp[Any], connection: Connection, room_info: RoomInfo, changed: Callable[[], None]
    ) -> None:
        self.app, self.connection, self.room_info, self.changed = app, connection, room_info, changed
        self.table = connection.table
        self.guard = app.guard
        self.chat_draft = ""
        self.chat_log: deque[m.Said | m.Notice] = deque(self.table.chat, maxlen=CHAT_LINES)
        self.remark: Remark | None = None
        self.review: m.Reviewed | None = None
        self.puzzles: list[KeptPuzzle] = []
        """Of that review."""
        self.solution: m.Solved | None = None
        self._unanswered: dict[str | None, Offer] = {}
        """My questions to the expert about this round, by their commands' types."""
        self.found: m.Found | None = None
        self.saving: set[str] = set()
        """The kinds of file that are on their way."""
        self.placed_for_me: frozenset[tuple[int, int]] = frozenset()
        self._round = self._this_round()
        self.alerts = Alerts(app.clock.now)
        self.desk = Desk(connection, room_info.computer, app.clock, app.bell, partial(self.say, trouble=True))
        self.solo_games = SoloGames(connection)
        self._could_draw = self.table.can_draw
        if self.table.missed:
            self.alerts.add(self.table.missed.text)

    @property
    def is_solo(self) -> bool:
        return self.room_info.invite is None

    @property
    def open_call(self) -> int | None:
        return self.table.call.call if self.table.call else None

    def say(self, text: str, trouble: bool = False) -> None:
        """On the status line, where it hides no part of the board."""
        self.remark = Remark(text, trouble, time.monotonic() + REMARK_SECONDS)
        self.changed()

    def refuse(self, error: NumericaError) -> None:
        # The last player may have placed while the refusal was on its way.
        if not (getattr(error, "code", None) == "still_placing" and self.table.can_draw):
            self.say(str(error), trouble=True)

    def choose(self, **preferences: object) -> None:
        self.desk.choose(**preferences)
        self.changed()

    def change_game(self, how: Callable[[], Awaitable[None]]) -> None:
        async def change() -> None:
            self.say("One moment…")
            try:
                await self.solo_games.change(how)
            finally:
                self.remark, self.placed_for_me = None, frozenset()
                self.guard.screen_changed()
                self.changed()

        self.do(change)

    def do(self, job: Callable[[], Awaitable[object]]) -> None:
        """Without holding up the keys. A refusal is said."""

        async def attempt() -> None:
            try:
                await job()
            except NumericaError as error:
                self.refuse(error)

        self.app.run_worker(attempt())

    def perform(self, offer: Offer, **values: object) -> None:
        """For the call that is open now, even if another comes before this is sent."""
        self.do(partial(self.connection.perform, offer, None, call=self.open_call or 0, **values))

    def ask_expert(self, offer: Offer) -> None:
        """It is asked again after a lost link, which may have lost the answer or my place in line."""
        self._unanswered[str(offer.command["type"])] = offer
        self.perform(offer)

    def offers_about(self, seat: Named | None) -> list[Offer]:
        if seat is None:
            return self.table.offers_about(None)
        return self.table.offers_about(seat.seat, None if seat.seat == self.table.me.seat else self.found)

    def show(self, dialog: Dialog, why_stale: Callable[[], str]) -> None:
        """Open a dialog that makes sense only while `why_stale` gives no reason."""
        dialog.why_stale = why_stale
        if reason := why_stale():
            self.say(reason)
        else:
            self.app.push_screen(dialog)

    def hear(self, update: Update) -> None:
        if self._round != self._this_round():
            self._round = self._this_round()
            self.review, self.solution, self.placed_for_me = None, None, frozenset()
            self._unanswered.clear()
        if self.solo_games.is_changing:
            return
        self._keep(update)
        if urgent := _urgent_text(update):
            self.alerts.add(urgent)
        else:
            self._remark_on(update)
        self._forget_lifted()
        self._forget_why_not_to_draw()
        self.changed()

    def _forget_why_not_to_draw(self) -> None:
        if self.table.can_draw and not self._could_draw and self.remark and self.remark.trouble:
            self.remark = None
        self._could_draw = self.table.can_draw

    def _forget_lifted(self) -> None:
        if stored := self.table.pending.stored:
            columns = stored.board.columns
            self.placed_for_me = frozenset(place for place in self.placed_for_me if place[1] < len(columns[place[0]]))

    def _this_round(self) -> tuple[int, int, int]:
        return self.table.me.seat, self.table.room.match, self.table.room.round

    def _is_of_this_round(self, study: m.Reviewed | m.Solved) -> bool:
        return study.round == self.table.room.round and study.match in (None, self.table.room.match)

    def _keep(self, update: Update) -> None:
        match update:
            case m.Said() | m.Notice():
                self.chat_log.append(update)
            case m.Welcome():
                self.chat_log.extend([said for said in self.table.chat if said not in self.chat_log])
                for offer in self._unanswered.values():
                    self.perform(offer)
            case m.Error():
                self._unanswered.pop(update.about, None)
            case m.Reviewed() if self._is_of_this_round(update):
                self.review = update
                self._unanswered.pop("review", None)
                self.puzzles = self.room_info.computer.puzzles.keep(self.table.rules, update)
            case m.Solved() if self._is_of_this_round(update):
                self.solution = update
                self._unanswered.pop("solve", None)
            case m.Found():
                self.found = update

    def _remark_on(self, update: Update) -> None:
        match update:
            case m.Said() if update.seat != self.table.me.seat:
                self.say(f"{update.name}: {update.text}")
            case m.Notice():
                self.say(update.text)
            case m.Error(code="unavailable", id=int()):
                self.say(f"{update.message} Your move is kept, and is sent again by itself.", trouble=True)
            case m.Error(code="still_placing"):
                pass  # An undo crossed a draw that the pace made, and the pace will draw again.
            case m.Error():
                self.say(update.message, trouble=True)
            case m.Call() | m.Tally() if self.remark and self.remark.trouble:
                self.remark = None
            case m.TakenBack():
                self.say(f"Call {update.index}, {self.table.rules.with_article(update.number)}, was taken back.")
            case m.BoardChanged(why="placed_for_you" | "played_out") if update.made:
                self._made_for_me(update)
            case LinkState(state="up"):
                self.say(update.message)

    def _made_for_me(self, change: m.BoardChanged) -> None:
        board, lifts = change.board.under(self.table.rules), sum(move.is_lift for move in change.made)
        text = f"Played out for you: {counted(lifts, 'lift')}."
        for move in reversed(change.made):
            board = board.before(move)
            if not move.is_lift:
                also = f", with {counted(lifts, 'lift')}" if lifts else ""
                text = f"Placed for you: {move_in_words(board, move)}{also}."
                if (column := COLUMN_INDEX.get(move.target)) is not None:
                    self.placed_for_me |= {(column, len(board.columns[column]))}
        self.say(text)
