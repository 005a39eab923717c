"""Beginning and ending rounds and matches."""

from collections import Counter
from itertools import count

from numerica_protocol.board import Board
from numerica_protocol.deals import LAST_DEAL, daily_deal, numbered_deal
from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.settings import MOST_ROUNDS
from numerica_server.room import calls, news, roles, views
from numerica_server.room import events as e
from numerica_server.room.room import Group, Room
from numerica_server.room.state import Seat


def start(room: Room, seat: Seat, command: c.Start) -> None:
    state = room.state
    if not state.seated["player"]:
        raise Refusal("wrong_phase", "There is no player yet. Pass the invite on, or add a bot.")
    if not room.presence.people:
        raise Refusal("wrong_phase", "A round needs a person who plays or calls, and none is connected.")
    if state.phase != "between":
        room.record(e.MatchBegun(_rounds_to_play(room), room.chance.today()))
    if state.settings.partners != "off":
        _pair_up(room)
    room.record(_deal(room, state.caller or roles.next_leader(room)))
    room.results.scores_changed()
    room.untold.standings = True
    room.timers.beat_since = None
    news.show_state(room)
    news.show_players(room)
    played, empty = state.round, BoardView.of(Board.empty(state.rules))
    for group, board in (Group.WITH_BOARD, empty), (Group.WITHOUT_BOARD, None):
        opening = m.Round(round=len(state.rounds), leader=played.leader, commitment=played.commitment, board=board)
        room.tell(group, opening)
    if state.calling == "auto":
        calls.call_next(room)


def _rounds_to_play(room: Room) -> int:
    rounds = room.state.settings.rounds
    return min(max(len(room.presence.players), 1), MOST_ROUNDS) if rounds == "each" else rounds


def _pair_up(room: Room) -> None:
    """Players with no team join somebody who is alone in theirs, or else begin a new one."""
    players = [seat for seat in room.state.seats.values() if seat.role == "player" and seat.status == "seated"]
    sizes = Counter(seat.team for seat in room.state.seats.values() if seat.team and seat.status != "removed")
    alone = sorted((team for team, size in sizes.items() if size == 1), reverse=True)
    unused = (team for team in count(1) if team not in sizes)
    for seat in players:
        if seat.team is None:
            if not alone:
                alone = [next(unused)] * 2
            room.record(e.TeamSet(seat.id, alone.pop()))


def _deal(room: Room, leader: int) -> e.RoundBegun:
    state, settings, rules = room.state, room.state.settings, room.state.rules
    deal = day = None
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
        news.show_state(room)
    else:
        tally(room)


def tally(room: Room) -> None:
    room.record(e.Tallied())
    news.show_tally(room)


def enter(room: Room, seat: Seat, command: c.Enter) -> None:
    played = room.state.round
    if command.seat not in played.entries:
        raise Refusal("no_such_seat", "Numbers can be entered only for a seat with no device that is in this round.")
    if not played.is_last_call:
        raise Refusal("wrong_phase", "Top numbers are entered after the last call.")
    room.record(e.Entered(command.seat, command.tops))
    entered, board = room.state.seats[command.seat], played.entries[command.seat]
    assert board is not None
    news.table_talk(room, f"{entered.name}'s stacks are entered: {board.score}.", entered)


def skip_entries(room: Room, seat: Seat, command: c.SkipEntries) -> None:
    tally(room)


def end_match(room: Room, seat: Seat, command: c.EndMatch) -> None:
    room.record(e.MatchEnded())
    news.notice(room, f"{seat.name} ended the match.", seat)
    news.show_tally(room)
