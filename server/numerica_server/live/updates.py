"""Keeping every seat's lists current: the room's state, seats, chat, progress, standings and offers.

What is out of date is worked out from the room's events. It is throttled, so that nothing costs players times players.
"""

from collections.abc import Iterable
from math import inf

from pydantic_core import to_json

from numerica_protocol.actions.facts import RoomFacts
from numerica_protocol.wire import messages as m
from numerica_server.live.encoding import write_offers
from numerica_server.room import events as e
from numerica_server.room import facts, views
from numerica_server.room.room import Group, Room

INTERVAL_SECONDS = 0.25
UPDATES_A_SECOND = 2500
"""Over all of a room's sockets, so that a larger hall hears less often."""

Written = list[tuple[int | Group, bytes]]

PROGRESS, STANDINGS, SEATS, STATE, URGENT = (1 << bit for bit in range(5))
"""URGENT sends the state at once even in a hall. It is not for what every seat could cause in turn."""
_EVERYTHING = PROGRESS | STANDINGS | SEATS | STATE | URGENT
_OUTDATES: dict[type, int] = {
    e.Moved: PROGRESS,
    e.MovedFor: PROGRESS,
    e.Undone: PROGRESS,
    e.Called: PROGRESS | STANDINGS,
    e.TakenBack: PROGRESS | STANDINGS,
    e.Said: 0,
    e.HintTaken: 0,
    e.ClockStopped: 0,
    e.TeamSet: SEATS,
    e.Seated: SEATS | STATE,
    e.Unseated: SEATS | STATE | STANDINGS,
    e.HostPassed: SEATS | STATE,
    e.LeadPassed: SEATS | STATE,
}
"""Any other event outdates everything."""


class Updates:
    def __init__(self, room: Room) -> None:
        self.outdated = 0
        self.chat: list[m.Said] = []
        """Lines that have yet to be sent."""
        self._room = room
        self._presence = room.presence.changes
        self._next_at = -inf
        self._sent: dict[str, bytes] = {}
        """The last of each list, which need not be sent again."""
        self._offers: dict[int, bytes] = {}
        self._facts: RoomFacts | None = None
        self._officials: set[int | None] = set()
        self._changed_seats: set[int] = set()

    def note(self, events: Iterable[e.Event]) -> None:
        for event in events:
            self.outdated |= _OUTDATES.get(type(event), _EVERYTHING)
            if type(event) is e.Said:
                self.chat.append(self._room.state.chat[-1])
            elif isinstance(event, e.TeamSet | e.Struck):
                self._changed_seats.add(event.seat)

    def note_state(self, to: int | Group, written: bytes) -> None:
        """The room itself has told that seat or group its state."""
        self._sent["state"] = written if to is Group.EVERYBODY else b""

    def welcome(self, seat: int, token: str, invite: str | None) -> m.Welcome:
        welcome = views.welcome(self._room, seat, token, invite, len(self.chat))
        self._offers[seat] = write_offers(facts.offers_for(self._room, self._room.state.seats[seat]))
        if self.outdated:
            self._sent.clear()  # This seat is ahead of the others, and would miss a change back to what they know.
        return welcome

    def ignore_presence(self) -> None:
        self._presence = self._room.presence.changes

    def take(self) -> tuple[Written, float]:
        """What is to be sent now, and when to come back for the rest."""
        room, written = self._room, Written()
        if room.state.closed:
            return written, inf
        if self._presence != room.presence.changes:
            self._presence, self.outdated = room.presence.changes, self.outdated | SEATS
        is_time = room.now >= self._next_at
        at_once = SEATS | STATE if not room.state.is_hall else STATE * bool(self.outdated & URGENT)
        due = self.outdated & (_EVERYTHING if is_time else at_once)
        lines = self.chat if is_time or at_once & SEATS else []
        if is_time and (self.outdated & ~at_once & ~URGENT or (lines and not at_once & SEATS)):
            self._next_at = room.now + max(INTERVAL_SECONDS, len(room.presence.here) / UPDATES_A_SECOND)
        self._write_lists(due, written)
        self._write_offers(due, written)
        if lines:
            written += [(Group.EVERYBODY, m.write_message(line)) for line in lines]
            self.chat = []
        self.outdated &= ~(due | URGENT)
        return written, self._next_at if self.outdated or self.chat else inf

    def _write_lists(self, due: int, written: Written) -> None:
        room = self._room

        def send(name: str, message: object, to: Group = Group.EVERYBODY) -> None:
            if (data := to_json(message)) != self._sent.get(name):
                self._sent[name] = data
                written.append((to, data))

        if due & STATE:
            send("state", views.room_state(room.state))
        if due & SEATS:
            send("seats", views.seats(room))
        if due & PROGRESS and (progress := views.progress(room.state)):
            written.append((Group.EVERYBODY, to_json(progress)))
        if due & STANDINGS and room.state.match:
            for group in (Group.WITH_BOARD, Group.WITHOUT_BOARD):
                if room.among(group, room.presence.here):
                    written.append((group, to_json(room.results.standings(group is Group.WITHOUT_BOARD))))

    def _write_offers(self, due: int, written: Written) -> None:
        """Everybody's change only with the facts that concern everybody, and these change seldom."""
        room, state, before = self._room, self._room.state, self._facts
        officials = {state.host, state.caller, state.round.leader if state.rounds else None}
        is_settled = before is not None and (before.stage, before.still_placing) == facts.call_facts(state)
        if is_settled and officials == self._officials and not (due & (SEATS | STATE) or self._changed_seats):
            return
        now = self._facts = facts.room_facts(room)
        is_for_all = before is None or before.for_everybody() != now.for_everybody()
        here = room.presence.here
        for seat in here if is_for_all else here.intersection(officials | self._officials | self._changed_seats):
            data = write_offers(facts.offers_for(room, state.seats[seat], facts=now))
            if data != self._offers.get(seat):
                self._offers[seat] = data
                written.append((seat, data))
        self._officials, self._changed_seats = officials, set()
        if len(self._offers) > 2 * len(state.seats):
            self._offers = {seat: data for seat, data in self._offers.items() if seat in here}
