"""Scores that a person sets: entries for real sets, their corrections, and striking somebody from the result."""

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_server.room import announce
from numerica_server.room import events as e
from numerica_server.room.room import Room
from numerica_server.room.state import IN_ROUND, Seat


def enter(room: Room, seat: Seat, command: c.Enter) -> None:
    state = room.state
    number = command.round or len(state.rounds)
    if number > len(state.rounds):
        raise Refusal("wrong_phase", f"Round {number} has not been played.")
    played = state.rounds[number - 1]
    if command.seat not in played.entries:
        raise Refusal("no_such_seat", f"Top numbers are only for somebody who played round {number} with a real set.")
    if state.phase in IN_ROUND and played is not state.round:
        # Every client takes a tally to mean that the open round is over.
        raise Refusal("wrong_phase", f"Round {number} can be corrected once this round is over.")
    entered, before = state.seats[command.seat], played.entries[command.seat]
    if state.phase in IN_ROUND:
        room.record(e.Entered(entered.id, command.tops))
        announce.notice_unless_hall(room, f"{entered.name}'s stacks are entered: {played.points(entered.id)}.", entered)
    elif before is None or before.tops != command.tops:
        room.record(e.Corrected(number, entered.id, command.tops))
        change = f"from {before.score} to" if before else "to"
        text = f"{seat.name} corrected {entered.name}'s score in round {number} {change} {played.points(entered.id)}."
        announce.notice(room, text, entered)
        announce.result(room)


def strike(room: Room, host: Seat, command: c.Strike) -> None:
    seat = room.state.seats[command.seat]
    room.record(e.Struck(seat.id, command.struck))
    change = "struck {} from the result" if command.struck else "put {} back in the result"
    announce.notice(room, f"{host.name} {change.format(seat.name)}.", seat)
    announce.result(room)
