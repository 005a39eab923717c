"""The room as one seat sees it, kept current from the server's messages. It does no I/O."""

import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from typing import Literal

from numerica_client.table.offers import offers_about
from numerica_client.table.older_servers import Known, guessed_offers, guessed_settings
from numerica_client.table.pending_moves import Pending, Position
from numerica_client.table.places import Places
from numerica_protocol.board import Board, Move
from numerica_protocol.deals import commitment, set_fault
from numerica_protocol.inputs import setting_inputs
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.commands import Offered
from numerica_protocol.wire.offers import Input, Offer
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.rows import ScoreRow

Fairness = Literal["checked", "broken", "box", "unseen"]
"""Of a tallied round's order: as committed, not as committed, drawn by hand, or committed before I came."""

CHAT_LINES = 200
RETRIED = ("unavailable", "out_of_order")
"""Refusals that say nothing against the move itself."""


class Table:
    calls: list[int]
    call: m.Call | None
    progress: m.Progress | None
    tally: m.Tally | None
    """The latest of this match. It stays while the next round is played."""
    ssh_door: m.SshDoor | None
    _hint: m.Hint | None
    _offers: tuple[Offer, ...] | None

    def __init__(self, welcome: m.Welcome, now: Callable[[], float] = time.monotonic) -> None:
        self.pending = Pending()
        self.fairness: Fairness = "unseen"
        self.missed: m.Notice | None = None
        """The last personal notice. It follows the welcome so closely that no front end may be listening yet."""
        self._now = now
        self._places = Places()
        self._sealed: tuple[int, int, str | None] | None = None
        self._caught: tuple[int, int, str | None] | None = None
        """The seal of a round in which the server was seen to cheat. Nothing that it says later clears it."""
        self._judged: tuple[int, int] | None = None
        """The match and round that `fairness` is of. A match that is ended early repeats that round's tally."""
        self._welcomed(welcome)

    @property
    def phase(self) -> m.Phase:
        return self.room.phase

    @property
    def in_match(self) -> bool:
        return self.phase not in ("lobby", "over")

    @property
    def is_tallied(self) -> bool:
        """Whether a round is over, and no other has begun."""
        return self.phase in ("between", "over")

    @property
    def rules(self) -> RuleSet:
        return self.room.rules.rule_set

    @property
    def board(self) -> Board | None:
        """My board in the round being played, with my unacked moves on it."""
        return self.pending.shown.board if self.pending.shown else None

    @property
    def undoable(self) -> tuple[Move, ...]:
        return self.pending.shown.undoable if self.pending.shown else ()

    @property
    def in_box(self) -> Counter[int]:
        return Counter(self.rules.box) - Counter(self.calls)

    @property
    def is_host(self) -> bool:
        return self.room.host.seat == self.me.seat

    @property
    def is_leader(self) -> bool:
        return self.room.leader is not None and self.room.leader.seat == self.me.seat

    @property
    def is_hall(self) -> bool:
        """Whether there are more seats than are listed."""
        return self.seats.count > len(self.seats.seats)

    @property
    def has_company(self) -> bool:
        """Whether another person holds a seat."""
        return self.is_hall or any(
            row.kind == "person" and row.status == "seated" and row.seat != self.me.seat for row in self.seats.seats
        )

    @property
    def has_archive(self) -> bool:
        """A server of the first release has none, and makes no offers either."""
        return self._offers is not None

    @property
    def is_last_call(self) -> bool:
        return len(self.calls) == self.rules.calls

    @property
    def offers(self) -> tuple[Offer, ...]:
        """All that I may do now, apart from moves on my board."""
        return guessed_offers(self._known) if self._offers is None else self._offers

    def offer(self, *actions: str) -> Offer | None:
        """The first of those actions that I am offered, for whichever seats."""
        return next((offer for offer in self.offers if offer.action in actions), None)

    def offers_about(self, seat: int | None, found: m.Found | None = None) -> list[Offer]:
        """What I may do to that seat or, with None, to no seat. `found` reaches seats that a hall does not list."""
        offers = self.offers
        if found and all(row.seat != seat for row in self.seats.seats):
            offers = guessed_offers(self._known, found.seats) if found.offers is None else found.offers
        return offers_about(offers, seat, self.me.seat)

    def command_for(self, offer: Offer, seat: int | None, values: Mapping[str, object]) -> Offered:
        about = {} if seat is None else {"seat": seat}
        return Offered.model_validate({"call": self.call.call if self.call else 0, **offer.command, **about, **values})

    @property
    def setting_inputs(self) -> list[Input]:
        return self._settings or (guessed_settings(self.room) if self._offers is None else setting_inputs())

    @property
    def draws(self) -> bool:
        """Whether the calls of this round wait for me."""
        return self.phase == "playing" and self.is_leader and self.room.calling != "auto"

    @property
    def can_draw(self) -> bool:
        return self.offer("draw") is not None

    @property
    def can_rewind(self) -> bool:
        return self.offer("rewind") is not None

    @property
    def my_row(self) -> ScoreRow | None:
        return next((row for row in self.tally.scores if row.seat == self.me.seat), None) if self.tally else None

    @property
    def hint(self) -> m.Hint | None:
        """What is left of the last hint, for as long as my board follows it. Its lifts outlast the next call."""
        if self._hint is None:
            return None
        board = self._hint.board.under(self.rules)
        for made, move in enumerate([*self._hint.moves, None]):
            is_one_call_on = move and self.board and board == self.board.holding(None)
            if is_one_call_on or (board == self.board and (move or not made)):
                reason = self._hint.reason if board == self.board else None  # It tells of the box as it was.
                return self._hint.model_copy(update={"moves": self._hint.moves[made:], "reason": reason})
            board = board.play(move) if move else board
        return None

    def place_in_line(self, question: Literal["hint", "review", "solve"]) -> int | None:
        """While that question of mine waits for the expert. 1 is next."""
        return self._places.of(question, self.board)

    def seconds_left(self) -> float | None:
        """On my clock, counted from what the server said was left and never from the time of day."""
        if self._clock is None or self.phase != "playing":
            return None
        passed = 0.0 if self._clock_since is None else self._now() - self._clock_since
        return max(0.0, self._clock + self.me.extra_time - passed)

    def apply(self, message: m.Message) -> None:
        if isinstance(message, m.Ack):
            self.pending.acked(message.id)
            return
        self._places.follow(message, self.pending.stored.board if self.pending.stored else None)
        if isinstance(message, m.OfRound):
            self._follow_round(message)
        elif isinstance(message, m.OfRoom):
            self._follow_room(message)
        elif isinstance(message, m.Hint):
            self._hint = message
        elif isinstance(message, m.Error) and message.id is not None and message.code not in RETRIED:
            self.pending.refused(message.id)

    @property
    def _known(self) -> Known:
        return Known(self.room, self.me, self.seats, self.tally, len(self.calls), self.ready)

    def _follow_room(self, message: m.OfRoom) -> None:
        match message:
            case m.Welcome():
                self._welcomed(message)
            case m.RoomState():
                self.room = message
                if message.phase != "playing":
                    self.pending.store(None)
                if message.phase == "lobby":
                    self.tally, self.call, self.calls = None, None, []
            case m.Seats():
                self.seats = message
            case m.Me():
                self.me = message
            case m.SshDoor():
                self.ssh_door = message
            case m.Offers():
                self._offers = message.offers
            case m.Notice(personal=True):
                self.missed = message
            case m.Said():
                self.chat.append(message)

    def _follow_round(self, message: m.OfRound) -> None:
        match message:
            case m.Round():
                self._begin(message)
            case m.Call():
                self.calls.append(message.number)
                self._open(message)
                if stored := self.pending.stored:
                    self.pending.store(Position(stored.board.holding(message.number), message.call))
            case m.TakenBack():
                del self.calls[message.index - 1 :]
                self._open(message.open)
            case m.BoardChanged():
                self.pending.store(self._position(message.board, message.undoable))
            case m.Clock():
                self._set_clock(message.clock, message.running)
            case m.Ready() | m.NotReady():
                self.ready = isinstance(message, m.Ready)
            case m.Progress():
                self.progress = message
            case m.Standings():
                self._stand(message)
            case m.Tally():
                self._tallied(message)

    def _welcomed(self, welcome: m.Welcome) -> None:
        view = welcome.view
        self.code, self.ssh_door = welcome.room, welcome.ssh_door
        self.room, self.me, self.seats = view.room, view.me, view.seats
        self._offers, self._settings = view.offers, welcome.settings
        self._compare_calls(view)
        self.calls = list(view.calls)
        self._open(view.call)
        self.ready, self.progress = view.ready, view.progress
        self._stand(view.standings)
        self.chat = deque(view.chat, maxlen=CHAT_LINES)
        self.tally = view.tally
        self._hint = None
        self.pending.resumed(welcome.last_id, self._position(view.board, view.undoable))
        if view.phase in ("playing", "entering"):
            if self._sealed is None or self._sealed[:2] != (view.room.match, view.round):
                self._sealed = view.room.match, view.round, view.commitment
        elif view.tally:
            self._tallied(view.tally)

    def _stand(self, standings: m.Standings) -> None:
        self.standings, self.team_standings, self.teams_are_uneven = standings.rows, standings.teams, standings.uneven

    def _compare_calls(self, view: m.View) -> None:
        sealed = self._sealed
        if sealed and sealed[2] and sealed[:2] == (view.room.match, view.round):
            both = min(len(self.calls), len(view.calls))
            if self.calls[:both] != view.calls[:both]:
                self._caught = sealed

    def _begin(self, opening: m.Round) -> None:
        self.calls, self._hint = [], None
        self._stand(m.Standings(rows=[]))
        self._sealed = self.room.match, opening.round, opening.commitment
        self._open(None)
        self.pending.store(self._position(opening.board, []))
        if opening.round == 1:
            self.tally = None

    def _open(self, call: m.Call | None) -> None:
        self.call, self.ready, self.progress = call, False, None
        self._set_clock(call.clock if call else None, not self.room.paused)

    def _set_clock(self, seconds: float | None, running: bool) -> None:
        self._clock, self._clock_since = seconds, self._now() if running else None

    def _position(self, board: BoardView | None, undoable: list[Move]) -> Position | None:
        if board is None or self.phase != "playing":
            return None
        return Position(board.under(self.rules), self.call.call if self.call else 0, tuple(undoable))

    def _tallied(self, tally: m.Tally) -> None:
        self.tally = tally
        played = tally.match, tally.round
        if self._sealed and self._sealed[:2] == played:
            self.fairness = (
                "broken" if self._caught == self._sealed else _judge(self.rules, tally, self._sealed[2], self.calls)
            )
            if self.fairness == "broken":
                self._caught = self._sealed
        elif self._judged != played:
            self.fairness = "box" if tally.dealing == "box" else "unseen"
        self._judged = played
        self.calls = list(tally.order)


def _judge(rules: RuleSet, tally: m.Tally, sealed: str | None, heard: list[int]) -> Fairness:
    if sealed is None:
        return "box" if tally.dealing == "box" else "broken"
    whole = set_fault(rules, tally.order) is None
    kept = whole and tally.order == heard and commitment(tally.salt or "", tally.order) == sealed
    return "checked" if kept else "broken"
