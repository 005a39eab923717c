"""Keeping every seat's lists current: the room's state, seats, chat, progress, standings and offers.

What is out of date is worked out from the room's events. It is throttled, so that nothing costs players times players.
"""

from collections.abc import Collection, Iterable
from math import inf

from pydantic_core import to_json

from numerica_protocol.actions.facts import RoomFacts
from numerica_protocol.wire import messages as m
from numerica_server.live.encoding import write_offers
from numerica_server.room import events as e
from numerica_server.room import permissions, views
from numerica_server.room.room import Group, Room
from numerica_server.room.state import CHAT_KEPT, State
from numerica_server.slices import Steps

INTERVAL_SECONDS = 0.25
UPDATES_A_SECOND = 2500
"""Over all of a room's sockets, so that a larger hall hears less often."""

Written = list[tuple[int | Group, bytes]]

PROGRESS, STANDINGS, SEATS, STATE, CHAT, URGENT = (1 << bit for bit in range(6))
"""URGENT sends the state at once even in a hall. It is not for what every seat could cause in turn."""
_EVERYTHING = PROGRESS | STANDINGS | SEATS | STATE | URGENT
_OUTDATES: dict[type, int] = {
    e.Moved: PROGRESS,
    e.MovedFor: PROGRESS,
    e.Undone: PROGRESS,
    e.Called: PROGRESS | STANDINGS,
    e.TakenBack: PROGRESS | STANDINGS,
    e.Said: CHAT,
    e.HintTaken: 0,
    e.TakenOver: 0,
    e.MemberSet: 0,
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
        self.unsent_chat: list[m.Said] = []
        self._room = room
        self._presence = room.presence.changes
        self._next_at = -inf
        self._sent: dict[str, bytes] = {}
        """The last of each list, which need not be sent again."""
        self._offers: dict[int, bytes] = {}
        self._facts: RoomFacts | None = None
        self._common_facts: RoomFacts | None = None
        self._call_facts = permissions.call_facts(room.state)
        self._officials: set[int | None] = set()
        self._changed_seats: set[int] = set()

    def note(self, events: Iterable[e.Event]) -> None:
        for event in events:
            self.outdated |= _OUTDATES.get(type(event), _EVERYTHING)
            if type(event) is e.Said:
                self.unsent_chat.append(self._room.state.chat[-1])
            elif type(event) is e.TeamSet or type(event) is e.Struck:
                self._changed_seats.add(event.seat)
        if not self._room.state.match:
            self.outdated &= ~(PROGRESS | STANDINGS)  # There are none, and the first must not find the throttle shut.

    def note_state(self, to: int | Group, written: bytes) -> None:
        """The room itself has told that seat or group its state."""
        self._sent["state"] = written if to is Group.EVERYBODY else b""

    def welcome(self, seat: int, token: str, invite: str | None) -> m.Welcome:
        welcome = views.welcome(self._room, seat, token, invite, len(self.unsent_chat))
        self._offers[seat] = write_offers(permissions.offers_for(self._room, self._room.state.seats[seat]))
        # Where this seat is ahead of the others, it would miss a change back to what they know.
        self._sent.pop("seats", None)
        if self.outdated & STATE and m.write_message(welcome.view.room) != self._sent.get("state"):
            self._sent.pop("state", None)
        return welcome

    def send_all_again(self, unsent_chat: list[m.Said]) -> None:
        """After a failed commit, which may have held updates about events that were stored before it."""
        chat, lines = list(self._room.state.chat), len(unsent_chat)
        while lines and chat[-lines:] != unsent_chat[:lines][-CHAT_KEPT:]:
            lines -= 1  # That one was not stored.
        self.outdated, self.unsent_chat = _EVERYTHING | CHAT, unsent_chat[:lines]
        self.note(())

    def ignore_presence(self) -> None:
        self._presence = self._room.presence.changes

    def prepare(self) -> Steps:
        """Does in steps the longest part of the next `take`."""
        if self.outdated & STANDINGS and self._room.now >= self._next_at:
            yield from self._room.results.prepare_standings()

    def take(self) -> tuple[Written, Collection[int], float]:
        """What is to be sent now, the seats to ask `new_offers` about, and when to come back for the rest."""
        room, written = self._room, Written()
        if self._presence != room.presence.changes:
            self._presence, self.outdated = room.presence.changes, self.outdated | SEATS
        at_once = STATE * bool(self.outdated & URGENT) if room.state.is_hall else SEATS | STATE | CHAT
        due = self.outdated & at_once
        if room.now >= self._next_at and self.outdated & ~(at_once | URGENT):
            due = self.outdated
            self._next_at = room.now + max(INTERVAL_SECONDS, len(room.presence.here) / UPDATES_A_SECOND)
        if room.state.closed:
            return written, (), inf
        if due:
            self._write_lists(due, written)
        offered: Collection[int] = ()
        if due & (SEATS | STATE) or self._call_facts != permissions.call_facts(room.state) or self._is_new_role():
            offered = self._to_offer()
        self.outdated &= ~(due | URGENT)
        return written, offered, self._next_at if self.outdated else inf

    def new_offers(self, seat: int) -> list[bytes]:
        """The message, if they have changed."""
        room = self._room
        data = write_offers(permissions.offers_for(room, room.state.seats[seat], facts=self._facts))
        is_new, self._offers[seat] = data != self._offers.get(seat), data
        return [data] * is_new

    def _write_lists(self, due: int, written: Written) -> None:
        room = self._room
        if due & STATE:
            self._write_if_new("state", views.room_state(room.state), written)
        if due & SEATS:
            self._write_if_new("seats", views.seats(room), written)
        if due & CHAT:
            written += [(Group.EVERYBODY, m.write_message(line)) for line in self.unsent_chat]
            self.unsent_chat = []
        if due & PROGRESS and (progress := views.progress(room)):
            written.append((Group.EVERYBODY, to_json(progress)))
        if due & STANDINGS and room.state.match:
            for group in (Group.WITH_BOARD, Group.WITHOUT_BOARD):
                if room.among(group, room.presence.here):
                    written.append((group, to_json(room.results.standings(group is Group.WITHOUT_BOARD))))

    def _write_if_new(self, name: str, message: m.Message, written: Written) -> None:
        if (data := m.write_message(message)) != self._sent.get(name):
            self._sent[name] = data
            written.append((Group.EVERYBODY, data))

    def _is_new_role(self) -> bool:
        """A hall's new host or leader must not wait for the throttle."""
        return bool(self.outdated & STATE) and _officials(self._room.state) != self._officials

    def _to_offer(self) -> Collection[int]:
        """Everybody's change only with the facts that concern everybody, and these change seldom."""
        room, state, here = self._room, self._room.state, self._room.presence.here
        now, officials = permissions.room_facts(room), _officials(state)
        is_for_all = now.for_everybody() != self._common_facts
        seats = here if is_for_all else here.intersection(officials | self._officials | self._changed_seats)
        self._facts = now
        self._common_facts, self._call_facts = now.for_everybody(), (now.stage, now.still_placing)
        self._officials, self._changed_seats = officials, set()
        if len(self._offers) > 2 * len(state.seats):
            self._offers = {seat: data for seat, data in self._offers.items() if seat in here}
        return seats


def _officials(state: State) -> set[int | None]:
    return {state.host, state.caller, state.round.leader if state.rounds else None}
