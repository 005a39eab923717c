"""Turning offers into commands, and trying commands on a room without changing it."""

import copy
import json
import pickle
from contextlib import suppress
from typing import get_args

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_server.room import machine, permissions
from numerica_server.room.standings import Results

SETTINGS = {"rounds": 7, "calling": "leader", "clock": 77, "partners": "host", "chat": True, "daily": False}
NOT_ACTIONS = (c.Move, c.Undo, c.Finish, c.Ping)


def commands_offered(offer, table, random):
    """A command for each seat and each choice, as a front end would make it."""
    seats = [None] if offer.seats is None else offer.seats + [table.me.seat] * offer.me
    call = {"call": table.call.call if table.call else 0}
    commands = [offer.command | call | ({"seat": seat} if seat else {}) for seat in seats]
    for asked in offer.asks:
        commands = [command | {asked.name: value} for command in commands for value in _values(asked, table, random)]
    if offer.settings is not None:
        return [commands[0] | {"settings": {name: SETTINGS[name]}} for name in offer.settings if name in SETTINGS]
    return commands


def _values(asked, table, random):
    by_kind = {"text": ["Gran"], "tops": [[sequence[-1] for sequence in table.rules.sequences]]}
    if asked.kind == "counter":
        return [random.choice(sorted(table.in_box))]
    numbers = [asked.range.least, asked.range.most] if asked.range else []
    return by_kind.get(asked.kind) or [choice.value for choice in asked.choices] + numbers


def every_command(table, seats, random):
    """Every kind of command, to every seat, with values that are not themselves a reason to refuse it."""
    number = random.choice(sorted(table.in_box)) if table.room.calling == "box" and table.in_box else None
    values = (
        {
            "call": [table.call.call if table.call else 0],
            "seat": seats,
            "to": seats,
            "number": [number],
            "settings": [{name: value} for name, value in SETTINGS.items()],
            "tops": [[sequence[-1] for sequence in table.rules.sequences]],
            "round": [None] if not table.is_tallied else [1, 2],
            "role": ["host", "leader"],
            "format": ["record", "csv"],
            "separator": [","],
            "by_ticket": [False],
            "level": ["club"],
            "screen": [123456],
            "team": [3],
            "seconds": [5],
        }
        | dict.fromkeys(["locked", "paused", "struck"], (True, False))
        | dict.fromkeys(["name", "text"], ("Gran",))
    )
    for kind in get_args(c.SeatCommand):
        if kind not in NOT_ACTIONS:
            commands = [{"type": kind.model_fields["type"].default}]
            for name in kind.model_fields.keys() - {"type"}:
                commands = [command | {name: value} for command in commands for value in values[name]]
            yield from commands


def identity(command):
    """What an offer promises: the action and its seats, whatever values a person then gives."""
    named = ("type", "seat", "to", "round", "role", "format", "locked", "paused", "struck")
    return *(command.get(name) for name in named), *command.get("settings", ())


def tried(room, seat, fields, expect_change=True):
    """Returns "refused", "nothing" or "changed"."""
    command = c.read_command(json.dumps(fields))
    if not expect_change:
        # Copying a room is slow, and needless for what `decide` turns down before it reaches a handler.
        with suppress(Refusal):
            if permissions.check(room, room.state.seats[seat], command):
                return tried(room, seat, fields)
        return "nothing"
    twin = copy.copy(room)
    twin.state, twin.presence, twin.timers, twin.chance = pickle.loads(
        pickle.dumps((room.state, room.presence, room.timers, room.chance))
    )
    twin.results, twin.events, twin.outbox, twin.jobs, twin.name_numbers = Results(twin.state), [], [], [], {}
    try:
        machine.decide(twin, seat, command, room.now)
    except Refusal:
        return "refused"
    return "changed" if twin.events or twin.outbox or twin.jobs else "nothing"
