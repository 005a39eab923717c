"""The commands that run a room."""

from functools import partial
from typing import get_args

from numerica_client import confirmations
from numerica_client.plain.commands.parser import Topic
from numerica_client.plain.context import BadLine, Context
from numerica_client.plain.find_seat import seat_named
from numerica_client.plain.settings import CHOICES, current_settings, read_setting, settings_line
from numerica_protocol.rules import read_number
from numerica_protocol.text import listed
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.study import Level

ROOM = Topic("The room")
HOSTING = Topic("Hosting", lambda context: context.table.is_host)

_LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}
_TOP = r"[ ,;+]+(\d\d?|[atjqk])"


@ROOM.command("start", "begin the match, its next round or a rematch", applies=lambda context: context.table.can_start)
async def start(context: Context) -> None:
    if context.table.phase == "over" and context.table.is_host and not context.is_solo:
        await context.confirm(confirmations.rematch(), context.connection.start)
    else:
        await context.connection.start()


@ROOM.command("settings", "the room's settings")
async def settings(context: Context) -> None:
    context.say(settings_line(context.table))


@ROOM.command(
    "team",
    "pick a team by its number, or none",
    usage="team [NAME] 2",
    takes=r"(?:(.+) )?([1-9]\d{0,4}|none)",
    applies=lambda context: context.table.room.settings.partners in ("players", context.table.is_host and "host"),
)
async def team(context: Context, who: str | None, team: str) -> None:
    seat = await seat_named(context, who) if who else context.table.me
    await context.arrange(c.SetTeam(seat=seat.seat, team=int(team) if team.isdigit() else None))


@ROOM.command(
    "lead",
    "pass the lead on",
    usage="lead NAME",
    takes="(.+)",
    applies=lambda context: context.table.can_go_on and not context.is_solo,
)
async def lead(context: Context, who: str) -> None:
    await context.arrange(c.HandOver(role="leader", seat=(await seat_named(context, who)).seat))


@ROOM.command(
    "host",
    "pass the host's role on",
    usage="host NAME",
    takes="(.+)",
    applies=lambda context: not context.is_solo and context.table.is_host,
)
async def host(context: Context, who: str) -> None:
    seat = await seat_named(context, who)
    command = c.HandOver(role="host", seat=seat.seat)
    if seat.seat == context.table.me.seat:
        await context.arrange(command)
    else:
        await _confirm(context, confirmations.make_host(seat.name), command)


@HOSTING.command("set", "change a setting; set alone lists them", usage="set NAME VALUE", takes=r"(?:(\w+) ?=? ?(.*))?")
async def configure(context: Context, name: str | None, value: str | None) -> None:
    if name is None:
        now = current_settings(context.table)
        context.say(*(f"set {name} {now[name]}: {choices}" for name, choices in CHOICES.items()))
    else:
        await context.arrange(c.Configure(settings=read_setting(context.table, name.lower(), (value or "").lower())))


@HOSTING.command("bot", "seat a bot: leaflet, club or expert", usage="bot [LEVEL]", takes="(.+)?")
async def add_bot(context: Context, typed: str | None) -> None:
    level = _LEVELS.get((typed or "club").lower())
    if level is None:
        raise BadLine(f"The levels are {listed(list(_LEVELS))}.")
    await context.arrange(c.AddBot(level=level))


@HOSTING.command("seat", "seat somebody who plays with a real set and no device", usage="seat NAME", takes="(.+)")
async def add_seat(context: Context, name: str) -> None:
    await context.arrange(c.AddSeat(name=name))


@ROOM.command(
    "enter",
    "enter or correct a real set's four top numbers, 0 for an empty stack; add round 2 for an earlier round",
    usage="enter NAME 13 9 4 0",
    takes="(.+?):?" + _TOP * 4 + r"(?:,? (?:in )?round ?([1-9]\d{0,2}))?",
    applies=lambda context: context.table.is_host or context.table.me.role == "caller",
)
async def enter(context: Context, who: str, *typed: str) -> None:
    *typed_tops, in_round = typed
    numbers = [0 if top == "0" else read_number(top) for top in typed_tops]
    if None in numbers:
        raise BadLine(f"A top number is {context.table.rules.typed_as(least=0)}.")
    seat, tops = await seat_named(context, who), [top or 0 for top in numbers]
    command = c.Enter(seat=seat.seat, tops=tops, round=int(in_round) if in_round else None)
    total = confirmations.entry_sum(context.table.rules, seat.name, tops)
    question = f"{total} Enter that for round {in_round or context.table.room.round}?"
    await _confirm(context, question, command, allowed=context.table.can_enter)


@ROOM.command(
    "skip",
    "tally without the rows still to be entered",
    applies=lambda context: context.table.can_enter and context.table.room.to_enter,
)
async def skip(context: Context) -> None:
    allowed = context.table.can_enter and context.table.phase == "entering"
    await _confirm(context, confirmations.skip_entries(context.table), c.SkipEntries(), allowed=allowed)


@HOSTING.command("strike", "after a tally, take somebody out of the result", usage="strike NAME", takes="(.+)")
async def strike(context: Context, who: str) -> None:
    seat = await seat_named(context, who)
    await _confirm(context, confirmations.strike(seat.name), c.Strike(seat=seat.seat), allowed=context.table.is_tallied)


@HOSTING.command("unstrike", "put them back in the result", usage="unstrike NAME", takes="(.+)")
async def unstrike(context: Context, who: str) -> None:
    await context.arrange(c.Strike(seat=(await seat_named(context, who)).seat, struck=False))


@HOSTING.command("pause", "stop calls and clocks", applies=lambda context: not context.table.room.paused)
async def pause(context: Context) -> None:
    await context.arrange(c.Pause(paused=True))


@HOSTING.command("resume unpause", "end the pause", applies=lambda context: context.table.room.paused)
async def resume(context: Context) -> None:
    await context.arrange(c.Pause(paused=False))


@HOSTING.command("lock", "let nobody else in", applies=lambda context: not context.table.room.locked)
async def lock(context: Context) -> None:
    await context.arrange(c.Lock(locked=True))


@HOSTING.command("unlock", "let people in again", applies=lambda context: context.table.room.locked)
async def unlock(context: Context) -> None:
    await context.arrange(c.Lock(locked=False))


@HOSTING.command("remove", "remove somebody", usage="remove NAME", takes="(.+)")
async def remove(context: Context, who: str) -> None:
    seat = await seat_named(context, who)
    await _confirm(context, confirmations.remove(seat.name), c.Remove(seat=seat.seat))


@HOSTING.command("restore", "undo a removal", usage="restore NAME", takes="(.+)")
async def restore(context: Context, who: str) -> None:
    await context.arrange(c.Restore(seat=(await seat_named(context, who)).seat))


@HOSTING.command("give", "give an absent player's seat to a newcomer", usage="give NAME to NAME", takes="(.+?) to (.+)")
async def give_seat(context: Context, whose: str, to: str) -> None:
    seat, taker = await seat_named(context, whose), await seat_named(context, to)
    await _confirm(context, confirmations.give_seat(seat.name, taker.name), c.GiveSeat(seat=seat.seat, to=taker.seat))


@HOSTING.command("extra", "add seconds to somebody's clock on every call", usage="extra NAME 15", takes=r"(.+) (\d+)s?")
async def extra_time(context: Context, who: str, seconds: str) -> None:
    await context.arrange(c.ExtraTime(seat=(await seat_named(context, who)).seat, seconds=float(seconds)))


@HOSTING.command(
    "end",
    "end with the scores so far, dropping this round",
    usage="end match",
    takes="match",
    applies=lambda context: context.table.in_match,
)
async def end_match(context: Context) -> None:
    await _confirm(context, confirmations.end_match(context.table), c.EndMatch(), allowed=context.table.in_match)


async def _confirm(context: Context, question: str, command: c.SeatCommand, *, allowed: bool = True) -> None:
    """What the room is sure to refuse is sent unasked, for its reason."""
    if allowed and (context.table.is_host or isinstance(command, c.Enter | c.SkipEntries)):
        await context.confirm(question, partial(context.arrange, command))
    else:
        await context.arrange(command)
