"""The routes of one match's result."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Record
from numerica_protocol.wire import api
from numerica_protocol.wire.messages import Reviewed
from numerica_protocol.wire.parts import Model, Separator
from numerica_protocol.wire.settings import MOST_ROUNDS
from numerica_server.archive.challenges.challenge import check_result_is_no_secret
from numerica_server.archive.results import Seen, picked
from numerica_server.net.api import Call, File, route
from numerica_server.room.room import FileWanted
from numerica_server.strategy.fair_queue import Asker

NEW_REVIEW_COST = 49
"""Requests, besides the one that asks for it."""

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
    separator: Separator = ","


class OfRound(OfResult):
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class ToReview(OfRound):
    wait: Annotated[int, Field(ge=1, le=60)] | None = None
    """The most seconds to wait. Then the answer is the refusal `in_line`, and asking again keeps my place."""


async def see(call: Call, result: str) -> Seen:
    with _counting_guesses(call):
        seen = await call.server.archive.results.see(result, call.player)
    await _check_is_no_secret(call, seen.heading)
    return seen


@contextmanager
def _counting_guesses(call: Call) -> Iterator[None]:
    """As with tokens, a right id works past the limit: it has 128 bits, and one pupil must not shut out a class."""
    try:
        yield
    except Refusal as refusal:
        raise call.server.admission.addresses.count_guess(call.address, refusal) from None


async def _check_is_no_secret(call: Call, heading: api.Heading) -> None:
    if heading.challenge:
        await check_result_is_no_secret(call.store, heading.challenge, heading.id, call.player)


def read_seats(listed: str) -> set[int]:
    return {int(seat) for seat in listed.split(",") if seat}


async def _visible_seats(call: Call, result: str) -> list[int] | None:
    with _counting_guesses(call):
        heading, visible = await call.server.archive.results.glance(result, call.player)
    await _check_is_no_secret(call, heading)
    return visible


async def _file(call: Call, wanted: FileWanted) -> File:
    built = await call.wait_for(call.server.archive.files.get(wanted))
    return File(built.name, "text/csv" if wanted.format == "csv" else "application/json", built.data, built)


@route("GET", "/api/results/{id}", key="optional")
async def result(call: Call, asked: Search) -> api.Result:
    """A match's table."""
    seen = await see(call, asked.id)
    return await call.server.archive.results.table(seen, call.player, asked.q, asked.offset, asked.limit)


@route("GET", "/api/results/{id}/record", key="optional", cost=5, holds=Record)
async def record(call: Call, asked: OfSeats) -> File:
    """Its record, with the boards of the rows that the key may see."""
    seats = picked(read_seats(asked.seats), await _visible_seats(call, asked.id))
    return await _file(call, FileWanted(asked.id, seats, "record", ","))


@route("GET", "/api/results/{id}/csv", key="optional", cost=5)
async def csv(call: Call, asked: Separated) -> File:
    """Its table for a spreadsheet."""
    seats = picked((), await _visible_seats(call, asked.id))
    return await _file(call, FileWanted(asked.id, seats, "csv", asked.separator))


# It costs 1, since a whole hall may be behind one address.
@route("POST", "/api/files", key="unused")
async def file(call: Call, body: api.FileRequest) -> File:
    """The record or the CSV for which a room has given its seat a ticket."""
    ticket = await call.wait_for(call.server.archive.files.check(body.ticket, call.server.chance.time()))
    return await _file(call, ticket.wanted(body.format, body.separator))


@route("GET", "/api/results/{id}/rounds/{round}/review")
async def review(call: Call, asked: ToReview) -> Reviewed:
    """The review of my board in one of its rounds."""
    archive, key = call.server.archive, (call.me.player, asked.id, asked.round)
    if key not in archive.reviews:  # A class at one address must be able to go on asking.
        call.server.admission.addresses.count_request(call.address, NEW_REVIEW_COST)
    seen = await see(call, asked.id)

    async def work(asker: Asker) -> Reviewed:
        order, played = await archive.results.own_round(seen, call.me.player, asked.round)
        found = await archive.strategy.review(seen.rules, order, played, asker)
        return Reviewed.of(found, seen.heading.match, asked.round, played)

    return await call.wait_for(archive.reviews.ask(key, seen.heading.challenge or asked.id, work, asked.wait))
