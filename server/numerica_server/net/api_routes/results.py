"""The routes of one match's result."""

from typing import Annotated, Literal

from pydantic import Field

from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Record, was_placed_for
from numerica_protocol.wire import api
from numerica_protocol.wire.messages import Reviewed
from numerica_protocol.wire.parts import Model
from numerica_protocol.wire.settings import MOST_ROUNDS
from numerica_server.archive.challenges.challenge import check_result_is_no_secret
from numerica_server.archive.results import Seen
from numerica_server.net.api import Call, File, route
from numerica_server.strategy.fair_queue import Asker

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Seats = Annotated[str, Field(pattern=r"^([0-9]{1,9}(,[0-9]{1,9}){0,49})?$")]


class OfResult(Model):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,128}$")]


class Search(OfResult):
    q: api.ShortText = ""
    """Only rows with this in their name."""
    offset: Count = 0
    limit: Count | None = None


class OfSeats(OfResult):
    seats: Seats = ""
    """Only these seats' boards, such as 3,7."""


class Separated(OfResult):
    separator: Literal[",", ";"] = ","


class OfRound(OfResult):
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


async def see(call: Call, result: str) -> Seen:
    try:
        seen = await call.server.archive.results.see(result, call.player)
    except Refusal as refusal:
        # As with tokens, a right id works past the limit: it has 128 bits, and one pupil must not shut out a class.
        raise call.server.admission.addresses.count_guess(call.address, refusal) from None
    if seen.heading.challenge:
        await check_result_is_no_secret(call.store, seen.heading.challenge, result, call.player)
    return seen


def read_seats(listed: str) -> set[int]:
    return {int(seat) for seat in listed.split(",") if seat}


def _file_name(seen: Seen, ending: str) -> str:
    return f"{seen.heading.game}-{seen.heading.day}-{seen.heading.room}-{seen.heading.match}.{ending}"


@route("GET", "/api/results/{id}", key="optional")
async def result(call: Call, asked: Search) -> api.Result:
    """A match's table."""
    seen = await see(call, asked.id)
    return await call.server.archive.results.table(seen, call.player, asked.q, asked.offset, asked.limit)


@route("GET", "/api/results/{id}/record", key="optional", cost=5)
async def record(call: Call, asked: OfSeats) -> Record:
    """Its record, with the boards of the rows that the key may see."""
    return await call.server.archive.results.record(await see(call, asked.id), read_seats(asked.seats))


@route("GET", "/api/results/{id}/csv", key="optional", cost=5)
async def csv(call: Call, asked: Separated) -> File:
    """Its table for a spreadsheet."""
    seen = await see(call, asked.id)
    text = await call.server.archive.results.csv(seen, asked.separator)
    return File(_file_name(seen, "csv"), "text/csv", text.encode())


@route("GET", "/api/results/{id}/rounds/{round}/review", cost=50)
async def review(call: Call, asked: OfRound) -> Reviewed:
    """The review of my board in one of its rounds."""
    archive, seen = call.server.archive, await see(call, asked.id)
    order, played = await archive.results.own_round(seen, call.me.player, asked.round)
    placed_for = [index for index, steps in enumerate(played, 1) if was_placed_for(steps)]
    found = await call.wait_for(archive.strategy.review(seen.rules, order, played, Asker(asked.id)))
    return Reviewed(match=seen.heading.match, round=asked.round, placed_for=placed_for, **dict(found))
