"""Guests who dropped out before they played. They are not dealt in, unless they come back in time."""

from numerica_protocol.board import Board
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.text import listed
from numerica_server.room import announce, teams
from numerica_server.room import events as e
from numerica_server.room.roles import GRACE_SECONDS
from numerica_server.room.room import Room
from numerica_server.room.state import Seat


def to_leave_out(room: Room) -> list[int]:
    """Of the next round. Somebody who has only just lost the link is dealt in and waited for."""
    state, away_since = room.state, room.presence.away_since
    players, before = state.players, state.round.absent if state.rounds else set()
    away = [seat.id for seat in players if seat.id in away_since and seat.id not in state.totals]
    absent = [seat for seat in away if seat in before or away_since[seat] <= room.now - GRACE_SECONDS]
    return absent if len(absent) < len(players) else []


def announce_left_out(room: Room) -> None:
    state = room.state
    if len(state.rounds) == 1 and state.round.absent and not state.is_hall:
        names = [state.seats[seat].name for seat in state.round.begun.absent]
        announce.notice(room, f"Not dealt in until they are back: {listed(names)}.")


def deal_in(room: Room, seat: Seat) -> str | None:
    """On their return. The calls that they missed are placed for them. Returns what to say if it is too late."""
    state = room.state
    if state.phase != "playing" or seat.id not in state.round.absent:
        return None
    played = state.round
    missed = played.calls[:-1]
    if played.rules.is_most(len(missed)):
        return "You were away for most of this round, so you play from the next one."
    if state.settings.partners != "off" and seat.team is None:
        teams.pair_up(room, [player for player in state.players if player is seat or played.has(player.id)])
    board, made = Board.empty(played.rules), []
    for number in missed:
        made.append(leaflet_moves(board.holding(number)))
        board = board.holding(number).play_all(made[-1])
    was_ready = not played.holding
    room.record(e.DealtIn(seat.id, made))
    room.results.standings_changed()
    room.timers.check_at = room.now
    announce.notice_unless_hall(room, f"{seat.name} is back, and is dealt in.", seat)
    if was_ready:
        announce.ready(room)
    return None
