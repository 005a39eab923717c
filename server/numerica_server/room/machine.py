"""The ways into a room, and the table of who may ask for what in which phase.

    lobby ──start──▶ playing ──every board finished──▶ (entering) ──▶ between ──start──▶ playing
                                                                  └─▶ over ─────start──▶ playing, in a rematch
    `end_match` leads from any phase of a match to over, or to the lobby if no round was tallied.

A handler refuses before it records anything, so a Refusal changes nothing. After any of these functions the driver
calls `advance`, and calls it again at the time that it returns.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.room import (
    arranging,
    asking,
    calls,
    clockwork,
    export,
    match,
    moves,
    news,
    roles,
    scoring,
    seating,
)
from numerica_server.room import events as e
from numerica_server.room.room import Room
from numerica_server.room.state import IN_MATCH, IN_ROUND, Seat, State

ALWAYS: tuple[m.Phase, ...] = ("lobby", *IN_MATCH, "over")
PLAYING: tuple[m.Phase, ...] = ("playing",)
TALLIED: tuple[m.Phase, ...] = ("between", "over")


class Rule(NamedTuple):
    handler: Callable[[Room, Seat, Any], None]
    who: Literal["anybody", "host", "leader", "host or the leader", "host or the caller"]
    phases: tuple[m.Phase, ...]
    rated: bool = True
    """Whether it counts against the seat's rate when it is accepted. What moves the game on never does."""
    restates: bool = False
    """Whether it can change the `room` message."""


RULES: dict[type, Rule] = {
    c.Move: Rule(moves.move, "anybody", PLAYING, rated=False),
    c.Undo: Rule(moves.undo, "anybody", PLAYING),
    c.Finish: Rule(moves.finish, "anybody", PLAYING, rated=False),
    c.Draw: Rule(calls.draw, "leader", PLAYING, rated=False),
    c.GoOn: Rule(calls.go_on, "host or the leader", PLAYING, rated=False),
    c.TakeBack: Rule(calls.take_back, "anybody", PLAYING),
    c.Start: Rule(match.start, "host", ("lobby", *TALLIED), rated=False),
    c.Enter: Rule(scoring.enter, "host or the caller", (*IN_ROUND, *TALLIED), restates=True),
    c.Strike: Rule(scoring.strike, "host", TALLIED),
    c.SkipEntries: Rule(match.skip_entries, "host or the caller", ("entering",)),
    c.EndMatch: Rule(match.end_match, "host", IN_MATCH),
    c.Configure: Rule(arranging.configure, "host", ALWAYS, restates=True),
    c.Lock: Rule(arranging.lock, "host", ALWAYS, restates=True),
    c.Pause: Rule(arranging.pause, "host", PLAYING, restates=True),
    c.SetTeam: Rule(arranging.set_team, "anybody", ALWAYS),
    c.ExtraTime: Rule(arranging.extra_time, "host", ALWAYS),
    c.HandOver: Rule(roles.hand_over, "anybody", ALWAYS),
    c.AddBot: Rule(seating.add_bot, "host", ALWAYS),
    c.AddSeat: Rule(seating.add_seat, "host", ALWAYS),
    c.Remove: Rule(seating.remove, "host", ALWAYS, restates=True),
    c.Restore: Rule(seating.restore, "host", ALWAYS, restates=True),
    c.GiveSeat: Rule(seating.give_seat, "host", ALWAYS, restates=True),
    c.Leave: Rule(seating.leave, "anybody", ALWAYS, rated=False),
    c.Ping: Rule(asking.ping, "anybody", ALWAYS, rated=False),
    c.Chat: Rule(asking.chat, "anybody", ALWAYS),
    c.Find: Rule(asking.find, "anybody", ALWAYS),
    c.Export: Rule(export.export, "anybody", ALWAYS),
    c.AskHint: Rule(asking.hint, "anybody", PLAYING),
    c.AskReview: Rule(asking.review, "anybody", TALLIED),
    c.AskSolution: Rule(asking.solve, "anybody", TALLIED),
}

_NOT_NOW: dict[m.Phase, str] = {
    "lobby": "No round has begun yet.",
    "playing": "That cannot be done while a round is being played.",
    "entering": "The round is waiting for the scores of the real sets.",
    "between": "The round is over.",
    "over": "The match is over.",
}


def create(room: Room, hello: c.Create, token: str) -> Seat:
    arranging.check_settings(hello.settings)
    room.record(e.Configured(hello.settings))
    return seating.admit(room, hello, token)


def move(room: Room, seat_id: int, command: c.Move, now: float) -> bool:
    """As `decide`, for the one command that comes by the thousand. False if `advance` would find nothing new."""
    room.now = now
    state, untold = room.state, room.untold
    seat, had_news = state.seats[seat_id], untold.progress
    if _is_repeat(room, seat, command):
        return False
    if state.phase != "playing":
        raise Refusal(
            "wrong_phase", f"{moves.TOO_LATE}. " * (0 < command.call <= state.last_call) + _NOT_NOW[state.phase]
        )
    moves.move(room, seat, command)
    return untold.progress != had_news or not state.rounds[-1].waiting


def decide(room: Room, seat_id: int, command: c.SeatCommand, now: float) -> None:
    room.now = now
    state, rule = room.state, RULES[type(command)]
    seat = state.seats[seat_id]
    if isinstance(command, c.BoardCommand) and _is_repeat(room, seat, command):
        return
    if rule.who != "anybody" and seat_id not in _allowed(state, rule):
        raise Refusal("not_allowed", f"Only the {rule.who} may do that.")
    if state.phase not in rule.phases:
        raise Refusal("wrong_phase", _NOT_NOW[state.phase])
    rule.handler(room, seat, command)
    if rule.restates and not state.closed:
        news.show_state(room)


def advance(room: Room, now: float) -> float:
    room.now = now
    return clockwork.advance(room)


def _is_repeat(room: Room, seat: Seat, command: c.BoardCommand) -> bool:
    if command.id <= seat.last_id:
        room.ack(seat.id, command.id)
        return True
    if command.after > seat.last_id:
        raise Refusal("out_of_order", "The move before this one was not accepted.")
    return False


def _allowed(state: State, rule: Rule) -> tuple[int | None, ...]:
    # Outside a round nobody leads, and "not now" is then the more useful answer for the host and the caller.
    leaders = (state.round.leader,) if state.phase in IN_ROUND else (state.host, state.caller)
    if rule.who == "host or the caller":
        return state.host, state.caller
    if rule.who == "leader":
        return leaders
    return (state.host,) if rule.who == "host" else (state.host, *leaders)
