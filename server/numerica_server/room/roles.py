"""Who hosts and who leads."""

from collections import Counter
from math import inf

from numerica_protocol.wire import commands as c
from numerica_server.room import announce
from numerica_server.room import events as e
from numerica_server.room.room import Room
from numerica_server.room.state import Seat

GRACE_SECONDS = 20.0
"""Longer than a client takes to notice a dead link and come back."""


def next_leader(room: Room) -> int:
    """The connected player who has begun the fewest rounds of this match, the host first."""
    state = room.state
    led = Counter(played.begun.leader for played in state.rounds)
    if fresh := room.presence.players.difference(led):
        return state.host if state.host in fresh else min(fresh)
    return min(room.presence.players, key=lambda seat: (led[seat], seat != state.host, seat))


def hand_over(room: Room, seat: Seat, command: c.HandOver) -> None:
    successor = room.state.seats[command.seat]
    if command.role == "host":
        pass_host(room, successor, room.state.stand_in_for)
    else:
        pass_lead(room, successor)


def pass_host(room: Room, successor: Seat, stand_in_for: int | None) -> None:
    """`stand_in_for` is the absent host, if there is one, who gets the role back on returning."""
    away = room.state.seats[stand_in_for] if stand_in_for and stand_in_for != successor.id else None
    room.record(e.HostPassed(successor.id, away.id if away else None))
    announce.role(room, successor, f"{successor.name} is the host {f'until {away.name} is back' if away else 'now'}.")


def pass_lead(room: Room, successor: Seat) -> None:
    room.record(e.LeadPassed(successor.id))
    announce.role(room, successor, f"{successor.name} leads now.")
    announce.ready(room)


def pass_on_from_absent(room: Room) -> float:
    """Returns when to look again."""
    state, presence = room.state, room.presence
    host_at = _grace_ends(room, state.host) if presence.people and not state.settings.keep_host else inf
    if host_at <= room.now:
        pass_host(room, state.seats[min(presence.people)], state.stand_in_for or state.host)
        host_at = inf
    return min(host_at, _pass_on_lead(room)) if state.phase == "playing" else host_at


def _pass_on_lead(room: Room) -> float:
    played, presence = room.state.round, room.presence
    caller = played.caller if played.caller in presence.here else None
    due = _grace_ends(room, played.leader) if caller or presence.players else inf
    if due > room.now:
        return due
    pass_lead(room, room.state.seats[caller or next_leader(room)])
    return inf


def _grace_ends(room: Room, seat: int) -> float:
    presence = room.presence
    if seat in presence.here:
        return inf
    if seat not in presence.away_since:
        return -inf  # They left or were removed.
    return max(presence.away_since[seat], presence.peopled_since) + GRACE_SECONDS
