"""Beginning and ending rounds and matches."""

from dataclasses import replace

from numerica_protocol.board import Board
from numerica_protocol.deals import LAST_DEAL, daily_deal, numbered_deal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.settings import MOST_ROUNDS
from numerica_server.room import absentees, announce, calls, members, roles, teams, views
from numerica_server.room import events as e
from numerica_server.room.room import Group, Room
from numerica_server.room.state import IN_ROUND, Round, Seat, State


def start(room: Room, seat: Seat, command: c.Start) -> None:
    state = room.state
    if state.phase != "between":
        room.record(e.MatchBegun(_rounds_to_play(room), room.chance.today(), room.chance.time()))
    absent = absentees.to_leave_out(room)
    if state.settings.partners != "off":
        left_out = set(absent)
        teams.pair_up(room, [player for player in state.players if player.id not in left_out])
    room.record(replace(_deal(room, state.caller or roles.next_leader(room)), absent=absent))
    members.look_up(room, state.seats.values())
    room.results.scores_changed()
    room.timers.beat_since = None
    announce.phase(room)
    played, empty = state.round, BoardView.of(Board.empty(state.rules))
    for group, board in (Group.WITH_BOARD, empty), (Group.WITHOUT_BOARD, None):
        opening = m.Round(round=len(state.rounds), leader=played.leader, commitment=played.commitment, board=board)
        room.tell(group, opening)
    absentees.announce_left_out(room)
    if state.calling == "auto":
        calls.call_next(room)


def _rounds_to_play(room: Room) -> int:
    rounds = room.state.settings.rounds
    return min(max(len(room.presence.players), 1), MOST_ROUNDS) if rounds == "each" else rounds


def _deal(room: Room, leader: int) -> e.RoundBegun:
    state, settings, rules = room.state, room.state.settings, room.state.rules
    deal = day = None
    if state.attempt:
        at = len(state.rounds)
        return e.RoundBegun(leader, state.dealing, None, None, state.attempt.orders[at], state.attempt.salts[at])
    if state.dealing == "box":
        return e.RoundBegun(leader, "box", None, None, None, None)
    if settings.deal is not None:
        deal = (settings.deal + state.deals_played) % (LAST_DEAL + 1)
        order = numbered_deal(rules, deal)
    elif settings.daily:
        day = state.match_day
        order = daily_deal(rules, day, len(state.rounds) + 1)
    else:
        order = settings.order or room.chance.shuffled(rules.box)
    return e.RoundBegun(leader, state.dealing, deal, day, order, room.chance.salt())


def boards_finished(room: Room) -> None:
    if views.to_enter(room.state):
        room.record(e.EntriesAwaited())
        room.tell(Group.EVERYBODY, views.room_state(room.state))
    else:
        tally(room)


def tally(room: Room) -> None:
    state, played = room.state, room.state.round
    dropped = [seat for seat in (*played.sheets, *played.entries) if state.seats[seat].status == "removed"]
    uncounted = [seat for seat in played.sheets if is_uncounted(state, played, seat) and seat not in dropped]
    room.record(e.Tallied(uncounted, dropped, pooled=False))
    announce.phase(room)
    announce.result(room)


def is_uncounted(state: State, played: Round, seat: int) -> bool:
    """Whether a board adds nothing to its player's total, or will add nothing as things stand."""
    if played is not state.round or state.phase not in IN_ROUND:
        return seat in played.uncounted
    can_be_away = state.seats[seat].level is None
    return can_be_away and not state.settings.count_absent and played.rules.is_most(played.sheets[seat].placed_for)


def skip_entries(room: Room, seat: Seat, command: c.SkipEntries) -> None:
    tally(room)


def end_match(room: Room, seat: Seat, command: c.EndMatch) -> None:
    room.record(e.MatchEnded())
    announce.notice(room, f"{seat.name} ended the match.", seat)
    announce.phase(room)
    announce.result(room)
