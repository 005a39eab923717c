"""What of a running room has to go to the archive."""

import time
from collections.abc import Sequence

from numerica_server.archive.writing import add_attempt, add_club_room, add_open_seats, add_result_in_steps
from numerica_server.room import events as e
from numerica_server.room.state import State
from numerica_server.room.tally import Tally
from numerica_server.slices import Steps
from numerica_server.store.sql import Rows

_LISTED_ANEW = e.Configured, e.Locked, e.Closed, e.RoundBegun, e.Tallied, e.MatchEnded
_SEATINGS = e.Seated, e.Unseated, e.Restored, e.SeatGiven


class Archiving:
    __slots__ = ("_attempt_progress", "_in_play", "_open", "_state", "_written")

    def __init__(self, state: State, archived: int) -> None:
        self._state, self._in_play = state, state.in_play
        self._written = state.match, archived
        """The match, and how many of its rounds. An older server may have played some without archiving them."""
        self._open = set(state.by_player.values()) if state.in_play else set()
        self._attempt_progress: object = None

    def add_result(self, rows: Rows, tally: Tally) -> Steps:
        state, (match, rounds) = self._state, self._written
        yield from add_result_in_steps(rows, state, tally, time.time(), rounds if match == state.match else 0)
        self._written = state.match, len(state.tallied)

    def add_changes(self, rows: Rows, events: Sequence[e.Event]) -> None:
        """What follows from the events of one commit, apart from a result."""
        state = self._state
        if state.attempt:
            # It is always up to date, so that a challenge's table is final the moment that it closes.
            progress = state.phase, [played.points(state.host) for played in state.rounds]
            if state.rounds and progress != self._attempt_progress:
                self._attempt_progress = progress
                add_attempt(rows, state, time.time())
            return
        if state.settings.club and any(isinstance(event, _LISTED_ANEW) for event in events):
            add_club_room(rows, state, time.time())
        self._add_open_seats(rows, events)

    def _add_open_seats(self, rows: Rows, events: Sequence[e.Event]) -> None:
        state = self._state
        if not (state.by_player or self._open):
            return
        if state.in_play != self._in_play or any(type(event) is e.MatchBegun for event in events):
            changed = self._open.union(state.by_player.values())
        else:
            seatings = [each for each in events if isinstance(each, _SEATINGS)]
            changed = {each.seat for each in seatings} | {each.to for each in seatings if type(each) is e.SeatGiven}
        keyed = {seat for seat in changed if state.in_play and seat in state.seats and state.seats[seat].player}
        add_open_seats(rows, state, keyed | (changed & self._open), time.time())
        self._in_play = state.in_play
        self._open -= changed
        self._open |= keyed
