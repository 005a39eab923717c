"""Time in a room: the clock, the pause between calls, the wait for a lost player, pausing and extra time."""

from math import inf

from numerica_protocol.wire import commands as c
from numerica_server.room import announce, attempt, calls, match, moves, roles, views
from numerica_server.room import events as e
from numerica_server.room.room import Room
from numerica_server.room.state import Seat


def advance(room: Room) -> float:
    """Do what is due. Returns when something may next be: now if some was left over, and infinity for never."""
    state = room.state
    due = attempt.close_when_due(room) if state.attempt and not state.closed else inf
    if state.closed:
        return inf
    _start_or_stop(room)
    due = min(due, roles.pass_on_from_absent(room))
    if room.timers.late:
        moves.answer_for_many(room)
    if room.is_running:
        if room.presence.awaited:
            due = min(due, _give_up_on_absent(room))
        if state.phase == "playing":
            due = min(due, _play_on(room))
    if state.phase == "entering" and not views.to_enter(state):
        match.tally(room)
    return room.now if room.timers.late else due


def pause(room: Room, seat: Seat, command: c.Pause) -> None:
    room.record(e.Paused(command.paused))
    announce.notice(room, f"{seat.name} paused the game." if command.paused else "The game goes on.")


def extra_time(room: Room, seat: Seat, command: c.ExtraTime) -> None:
    room.record(e.ExtraTimeSet(command.seat, command.seconds))
    room.timers.check_at = room.now
    announce.seat(room, room.state.seats[command.seat])


def restart_clock(room: Room) -> None:
    """A new clock starts full, or it could run out on everybody the moment that it is set."""
    room.record(e.ClockStopped(0.0))
    if room.is_running:
        room.timers.clock_since = room.timers.check_at = room.now
    announce.clock(room)


def _start_or_stop(room: Room) -> None:
    state, timers = room.state, room.timers
    since = timers.clock_since
    if (since is not None) == (bool(room.presence.people) and not state.paused):
        return
    has_clock = room.clock_left() is not None
    if since is None:
        timers.clock_since = timers.check_at = room.now
        room.presence.wait_afresh(room.now)
        if state.phase == "playing":
            moves.ask_bots(room)
    else:
        timers.clock_since = timers.beat_since = None
        if has_clock:
            room.record(e.ClockStopped(state.round.spent + room.now - since))
    if has_clock:
        announce.clock(room)


def _give_up_on_absent(room: Room) -> float:
    state, awaited, due, late = room.state, room.presence.awaited, inf, []
    while awaited and (due := next(iter(awaited.values())) + state.settings.wait) <= room.now:
        seat, _ = awaited.popitem(last=False)
        if state.phase == "playing" and seat in state.round.sheets:
            absent = state.seats[seat]
            announce.notice_unless_hall(room, f"{absent.name} is away, so their counters are placed for them.", absent)
            late.append(seat)
    moves.answer_for_many(room, late)
    return due if awaited else inf


def _play_on(room: Room) -> float:
    state, timers, played = room.state, room.timers, room.state.round
    while state.phase == "playing":
        if timers.check_at <= room.now:
            timers.check_at = _answer_for_late(room)
        if played.waiting or not (played.is_last_call or state.calling == "auto"):
            timers.beat_since = None
            return timers.check_at
        if timers.beat_since is None:
            timers.beat_since = room.now
        if (due := timers.beat_since + state.settings.beat) > room.now:
            return due
        if room.has_done_enough:
            return room.now
        if played.is_last_call:
            match.boards_finished(room)
        else:
            calls.call_next(room)
    return inf


def _answer_for_late(room: Room) -> float:
    """Place for whoever is gone or out of time. Returns when the next of the others will be out of time."""
    state, left, due, late = room.state, room.clock_left(), inf, []
    # With no clock, nobody who is connected can be late.
    for seat_id in sorted(state.round.waiting - room.presence.here if left is None else state.round.waiting):
        seat = state.seats[seat_id]
        deadline = inf if left is None else room.now + left + seat.extra_time
        if deadline <= room.now or seat.status != "seated" or room.presence.is_given_up(seat_id):
            late.append(seat_id)
        else:
            due = min(due, deadline)
    moves.answer_for_many(room, late)
    return due
