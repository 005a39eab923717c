"""Settings, the lock, the pause, teams and extra time."""

from numerica_protocol.deals import set_fault
from numerica_protocol.errors import Refusal
from numerica_protocol.rules import rules_of
from numerica_protocol.text import listed
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.settings import Settings
from numerica_server.room import events as e
from numerica_server.room import news, roles
from numerica_server.room.room import Room
from numerica_server.room.state import IN_MATCH, IN_ROUND, Seat

FIXED_FOR_MATCH = ("game", "rounds", "partners")
FIXED_FOR_ROUND = ("calling", "deal", "daily", "order")


def check_settings(settings: Settings) -> None:
    sources = {
        "a numbered deal": settings.deal is not None,
        "the daily deal": settings.daily,
        "a given order": settings.order is not None,
        "a real box": settings.calling == "box",
    }
    chosen = [source for source, is_chosen in sources.items() if is_chosen]
    if len(chosen) > 1:
        raise Refusal("bad_message", f"The numbers can come from one place only, not from {listed(chosen)}.")
    rules = rules_of(settings.game)
    if settings.order is not None and (fault := set_fault(rules, settings.order)):
        raise Refusal("bad_message", fault)


def configure(room: Room, seat: Seat, command: c.Configure) -> None:
    state, old = room.state, room.state.settings
    named = command.settings.model_dump(exclude_unset=True)
    changes = {name: value for name, value in named.items() if value != getattr(old, name)}
    for name in changes:
        if name in FIXED_FOR_MATCH and state.phase in IN_MATCH:
            raise Refusal("wrong_phase", f'"{name}" cannot change until the match is over.')
        if name in FIXED_FOR_ROUND and state.phase in IN_ROUND:
            raise Refusal("wrong_phase", f'"{name}" cannot change until the round is over.')
    settings = old.model_copy(update=changes)
    check_settings(settings)
    if changes:
        room.record(e.Configured(settings))
    if "clock" in changes and state.phase == "playing":
        # A new clock starts full, or it could run out on everybody the moment that it is set.
        room.record(e.ClockStopped(0.0))
        if room.is_running:
            room.timers.clock_since = room.timers.check_at = room.now
        news.show_clock(room)


def lock(room: Room, seat: Seat, command: c.Lock) -> None:
    if command.locked != room.state.locked:
        room.record(e.Locked(command.locked))
        news.notice(room, "The room is locked." if command.locked else "The room is open again.")


def pause(room: Room, seat: Seat, command: c.Pause) -> None:
    if command.paused != room.state.paused:
        room.record(e.Paused(command.paused))
        news.notice(room, f"{seat.name} paused the game." if command.paused else "The game goes on.")


def set_team(room: Room, seat: Seat, command: c.SetTeam) -> None:
    state = room.state
    member = _player(room, command.seat)
    if state.settings.partners == "off":
        raise Refusal("not_allowed", "This room does not play with partners.")
    if seat.id != state.host:
        if state.settings.partners != "players" or member is not seat:
            raise Refusal("not_allowed", "Only the host may pick that team.")
        if state.phase in IN_MATCH and seat.team:
            raise Refusal("wrong_phase", "Once the match has begun, only the host may change a team.")
    if state.phase in IN_ROUND and state.round.has(member.id):
        raise Refusal("wrong_phase", "Teams change between rounds.")
    room.record(e.TeamSet(member.id, command.team))
    news.show_seat(room, member)
    joined = f"is in team {command.team}" if command.team else "is in no team"
    news.table_talk(room, f"{member.name} {joined}.", member)


def extra_time(room: Room, seat: Seat, command: c.ExtraTime) -> None:
    player = _player(room, command.seat)
    room.record(e.ExtraTimeSet(player.id, command.seconds))
    room.timers.check_at = room.now
    news.show_seat(room, player)


def _player(room: Room, seat: int) -> Seat:
    player = roles.seat_of(room.state, seat)
    if player.role != "player":
        raise Refusal("not_allowed", f"{player.name} is not a player.")
    return player
