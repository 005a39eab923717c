"""The commands that run a room."""

from functools import partial
from typing import get_args

from numerica_client import confirmations
from numerica_client.plain.seats import seat_named
from numerica_client.plain.settings import CHOICES, current_settings, read_setting, settings_line
from numerica_client.plain.sitting import Mistake, Sitting
from numerica_client.plain.verbs import Topic
from numerica_protocol.rules import read_number
from numerica_protocol.text import listed
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.study import Level

ROOM = Topic("The room")
HOSTING = Topic("Hosting", lambda sitting: sitting.table.is_host)

_LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}
_TOP = r"[ ,;+]+(\d\d?|[atjqk])"


@ROOM.verb("start", "begin the match, its next round or a rematch", applies=lambda sitting: sitting.table.can_start)
async def start(sitting: Sitting) -> None:
    if sitting.table.phase == "over" and sitting.table.is_host and not sitting.is_solo:
        await sitting.confirm(confirmations.rematch(), sitting.connection.start)
    else:
        await sitting.connection.start()


@ROOM.verb("settings", "the room's settings")
async def settings(sitting: Sitting) -> None:
    sitting.say(settings_line(sitting.table))


@ROOM.verb(
    "team",
    "pick a team by its number, or none",
    usage="team [NAME] 2",
    takes=r"(?:(.+) )?([1-9]\d{0,4}|none)",
    applies=lambda sitting: sitting.table.room.settings.partners in ("players", sitting.table.is_host and "host"),
)
async def team(sitting: Sitting, who: str | None, team: str) -> None:
    seat = await seat_named(sitting, who) if who else sitting.table.me
    await sitting.arrange(c.SetTeam(seat=seat.seat, team=int(team) if team.isdigit() else None))


@ROOM.verb(
    "lead",
    "pass the lead on",
    usage="lead NAME",
    takes="(.+)",
    applies=lambda sitting: sitting.table.can_go_on and not sitting.is_solo,
)
async def lead(sitting: Sitting, who: str) -> None:
    await sitting.arrange(c.HandOver(role="leader", seat=(await seat_named(sitting, who)).seat))


@ROOM.verb(
    "host",
    "pass the host's role on",
    usage="host NAME",
    takes="(.+)",
    applies=lambda sitting: not sitting.is_solo and sitting.table.is_host,
)
async def host(sitting: Sitting, who: str) -> None:
    seat = await seat_named(sitting, who)
    command = c.HandOver(role="host", seat=seat.seat)
    if seat.seat == sitting.table.me.seat:
        await sitting.arrange(command)
    else:
        await _confirm(sitting, confirmations.make_host(seat.name), command)


@HOSTING.verb("set", "change a setting; set alone lists them", usage="set NAME VALUE", takes=r"(?:(\w+) ?=? ?(.*))?")
async def configure(sitting: Sitting, name: str | None, value: str | None) -> None:
    if name is None:
        now = current_settings(sitting.table)
        sitting.say(*(f"set {name} {now[name]}: {choices}" for name, choices in CHOICES.items()))
    else:
        await sitting.arrange(c.Configure(settings=read_setting(sitting.table, name.lower(), (value or "").lower())))


@HOSTING.verb("bot", "seat a bot: leaflet, club or expert", usage="bot [LEVEL]", takes="(.+)?")
async def add_bot(sitting: Sitting, typed: str | None) -> None:
    level = _LEVELS.get((typed or "club").lower())
    if level is None:
        raise Mistake(f"The levels are {listed(list(_LEVELS))}.")
    await sitting.arrange(c.AddBot(level=level))


@HOSTING.verb("seat", "seat somebody who plays with a real set and no device", usage="seat NAME", takes="(.+)")
async def add_seat(sitting: Sitting, name: str) -> None:
    await sitting.arrange(c.AddSeat(name=name))


@ROOM.verb(
    "enter",
    "enter or correct a real set's four top numbers, 0 for an empty stack; add round 2 for an earlier round",
    usage="enter NAME 13 9 4 0",
    takes="(.+?):?" + _TOP * 4 + r"(?:,? (?:in )?round ?([1-9]\d{0,2}))?",
    applies=lambda sitting: sitting.table.is_host or sitting.table.me.role == "caller",
)
async def enter(sitting: Sitting, who: str, *typed: str) -> None:
    *typed_tops, in_round = typed
    numbers = [0 if top == "0" else read_number(top) for top in typed_tops]
    if None in numbers:
        raise Mistake(f"A top number is {sitting.table.rules.typed_as(least=0)}.")
    seat, tops = await seat_named(sitting, who), [top or 0 for top in numbers]
    command = c.Enter(seat=seat.seat, tops=tops, round=int(in_round) if in_round else None)
    total = confirmations.entry_sum(sitting.table.rules, seat.name, tops)
    question = f"{total} Enter that for round {in_round or sitting.table.room.round}?"
    await _confirm(sitting, question, command, allowed=sitting.table.can_enter)


@ROOM.verb(
    "skip",
    "tally without the rows still to be entered",
    applies=lambda sitting: sitting.table.can_enter and sitting.table.room.to_enter,
)
async def skip(sitting: Sitting) -> None:
    allowed = sitting.table.can_enter and sitting.table.phase == "entering"
    await _confirm(sitting, confirmations.skip_entries(sitting.table), c.SkipEntries(), allowed=allowed)


@HOSTING.verb("strike", "after a tally, take somebody out of the result", usage="strike NAME", takes="(.+)")
async def strike(sitting: Sitting, who: str) -> None:
    seat = await seat_named(sitting, who)
    await _confirm(sitting, confirmations.strike(seat.name), c.Strike(seat=seat.seat), allowed=sitting.table.is_tallied)


@HOSTING.verb("unstrike", "put them back in the result", usage="unstrike NAME", takes="(.+)")
async def unstrike(sitting: Sitting, who: str) -> None:
    await sitting.arrange(c.Strike(seat=(await seat_named(sitting, who)).seat, struck=False))


@HOSTING.verb("pause", "stop calls and clocks", applies=lambda sitting: not sitting.table.room.paused)
async def pause(sitting: Sitting) -> None:
    await sitting.arrange(c.Pause(paused=True))


@HOSTING.verb("resume unpause", "end the pause", applies=lambda sitting: sitting.table.room.paused)
async def resume(sitting: Sitting) -> None:
    await sitting.arrange(c.Pause(paused=False))


@HOSTING.verb("lock", "let nobody else in", applies=lambda sitting: not sitting.table.room.locked)
async def lock(sitting: Sitting) -> None:
    await sitting.arrange(c.Lock(locked=True))


@HOSTING.verb("unlock", "let people in again", applies=lambda sitting: sitting.table.room.locked)
async def unlock(sitting: Sitting) -> None:
    await sitting.arrange(c.Lock(locked=False))


@HOSTING.verb("remove", "remove somebody", usage="remove NAME", takes="(.+)")
async def remove(sitting: Sitting, who: str) -> None:
    seat = await seat_named(sitting, who)
    await _confirm(sitting, confirmations.remove(seat.name), c.Remove(seat=seat.seat))


@HOSTING.verb("restore", "undo a removal", usage="restore NAME", takes="(.+)")
async def restore(sitting: Sitting, who: str) -> None:
    await sitting.arrange(c.Restore(seat=(await seat_named(sitting, who)).seat))


@HOSTING.verb("give", "give an absent player's seat to a newcomer", usage="give NAME to NAME", takes="(.+?) to (.+)")
async def give_seat(sitting: Sitting, whose: str, to: str) -> None:
    seat, taker = await seat_named(sitting, whose), await seat_named(sitting, to)
    await _confirm(sitting, confirmations.give_seat(seat.name, taker.name), c.GiveSeat(seat=seat.seat, to=taker.seat))


@HOSTING.verb("extra", "add seconds to somebody's clock on every call", usage="extra NAME 15", takes=r"(.+) (\d+)s?")
async def extra_time(sitting: Sitting, who: str, seconds: str) -> None:
    await sitting.arrange(c.ExtraTime(seat=(await seat_named(sitting, who)).seat, seconds=float(seconds)))


@HOSTING.verb(
    "end",
    "end with the scores so far, dropping this round",
    usage="end match",
    takes="match",
    applies=lambda sitting: sitting.table.in_match,
)
async def end_match(sitting: Sitting) -> None:
    await _confirm(sitting, confirmations.end_match(sitting.table), c.EndMatch(), allowed=sitting.table.in_match)


async def _confirm(sitting: Sitting, question: str, command: c.SeatCommand, *, allowed: bool = True) -> None:
    """What the room is sure to refuse is sent unasked, for its reason."""
    if allowed and (sitting.table.is_host or isinstance(command, c.Enter | c.SkipEntries)):
        await sitting.confirm(question, partial(sitting.arrange, command))
    else:
        await sitting.arrange(command)
