"""Putting players into teams. Their results are worked out in numerica_protocol/teams.py."""

from collections import Counter
from itertools import count

from numerica_protocol.wire import commands as c
from numerica_server.room import announce
from numerica_server.room import events as e
from numerica_server.room.room import Room
from numerica_server.room.state import Seat


def set_team(room: Room, seat: Seat, command: c.SetTeam) -> None:
    member = room.state.seats[command.seat]
    room.record(e.TeamSet(member.id, command.team))
    announce.seat(room, member)
    joined = f"is in team {command.team}" if command.team else "is in no team"
    announce.notice_unless_hall(room, f"{member.name} {joined}.", member)


def pair_up(room: Room, players: list[Seat]) -> None:
    """Those of the players who have no team join one of them who is alone in theirs, or else begin a new one."""
    # A partner who is absent may yet be dealt in, so their place is kept.
    sizes = Counter(seat.team for seat in room.state.players)
    alone = sorted((seat.team for seat in players if seat.team and sizes[seat.team] == 1), reverse=True)
    # A new team must not inherit the points of one whose players have gone.
    used = {seat.team for seat in room.state.players}.union(*(played.teams.values() for played in room.state.rounds))
    unused = (team for team in count(1) if team not in used)
    for seat in players:
        if seat.team is None:
            if not alone:
                alone = [next(unused)] * 2
            room.record(e.TeamSet(seat.id, alone.pop()))
