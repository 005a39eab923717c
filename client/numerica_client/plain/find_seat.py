"""Finding the seat that somebody named."""

from collections.abc import Sequence
from typing import TypeVar

from numerica_client.connection.dial import Unreachable
from numerica_client.plain.context import BadLine, Context
from numerica_protocol.text import listed, name_key
from numerica_protocol.wire.commands import Find
from numerica_protocol.wire.messages import Found
from numerica_protocol.wire.rows import Named

Row = TypeVar("Row", bound=Named)


async def seat_named(context: Context, typed: str) -> Named:
    """By seat number, by name, by the start of a name, or as "me"."""
    table = context.table
    rows: list[Named] = [table.me, *table.seats.seats, *table.room.to_enter, *table.standings]
    if (number := seat_number(typed)) is not None:
        known = next((row for row in rows if row.seat == number), None)
        return known or Named(seat=number, name=f"Seat {number}")
    if typed.lower() == "me" and not any(name_key(row.name) == "me" for row in rows):
        return table.me
    if not table.is_hall:
        return pick(table.seats.seats, typed)
    found = await search(context, typed)
    seat = pick(found.seats, typed)
    if found.count > len(found.seats) and name_key(seat.name) != name_key(typed):
        raise BadLine(f'Many names have "{typed}" in them. Give the whole name, or the seat number.')
    return seat


def seat_number(typed: str) -> int | None:
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 10 else None


async def search(context: Context, name: str) -> Found:
    found = await context.answer(Find(name=name), Found)
    if found is None:
        raise Unreachable("The search got no answer.")
    context.found = found
    return found


def pick(rows: Sequence[Row], typed: str) -> Row:
    key = name_key(typed)
    fitting = (
        [row for row in rows if row.name == typed]
        or [row for row in rows if name_key(row.name) == key]
        or [row for row in rows if key and name_key(row.name).startswith(key)]
    )
    if not fitting:
        raise BadLine(f'Nobody here is called "{typed[:40]}". Type who for the seats.')
    if len(fitting) > 1:
        options = [f"{row.seat} for {row.name}" for row in fitting[:5]]
        raise BadLine(f"That fits several. Give the seat number: {listed(options, 'or')}.")
    return fitting[0]
