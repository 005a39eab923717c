"""The routes of the HTTP API. A handler's first line of docstring is its summary in the OpenAPI document."""

import json
from typing import Annotated, Literal

from pydantic import Field

from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Record, was_placed_for
from numerica_protocol.wire import api
from numerica_protocol.wire.messages import Reviewed
from numerica_protocol.wire.parts import Model
from numerica_protocol.wire.settings import MOST_ROUNDS
from numerica_server.archive import history
from numerica_server.archive.results import Seen
from numerica_server.archive.stats import my_stats
from numerica_server.archive.worker_thread import in_worker_thread
from numerica_server.net.api import Call, File, route
from numerica_server.room.names import checked_name

Count = Annotated[int, Field(ge=0, le=1_000_000)]


class OfResult(Model):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,128}$")]


class Search(OfResult):
    q: api.ShortText = ""
    """Only rows with this in their name."""
    offset: Count = 0
    limit: Count | None = None


class OfSeats(OfResult):
    seats: Annotated[str, Field(pattern=r"^([0-9]{1,9}(,[0-9]{1,9}){0,49})?$")] = ""
    """Only these seats' boards, such as 3,7."""


class Separated(OfResult):
    separator: Literal[",", ";"] = ","


class OfRound(OfResult):
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class Page(Model):
    after: api.ShortText | None = None
    limit: Annotated[int, Field(ge=1, le=100)] = history.PAGE


class OfDevice(Model):
    device: api.ShortText


async def _see(call: Call, asked: OfResult) -> Seen:
    try:
        return await call.server.archive.results.see(asked.id, call.player)
    except Refusal as refusal:
        # As with tokens, a right id works past the limit: it has 128 bits, and one pupil must not shut out a class.
        raise call.server.admission.count_guess(call.address, refusal) from None


def _file_name(seen: Seen, ending: str) -> str:
    return f"{seen.heading.game}-{seen.heading.day}-{seen.heading.room}-{seen.heading.match}.{ending}"


@route("GET", "/api/results/{id}", key="optional")
async def result(call: Call, asked: Search) -> api.Result:
    """A match's table."""
    seen = await _see(call, asked)
    return await call.server.archive.results.table(seen, call.player, asked.q, asked.offset, asked.limit)


@route("GET", "/api/results/{id}/record", key="optional", cost=5)
async def record(call: Call, asked: OfSeats) -> Record:
    """Its record, with the boards of the rows that the key may see."""
    seats = {int(seat) for seat in asked.seats.split(",") if seat}
    return await call.server.archive.results.record(await _see(call, asked), seats)


@route("GET", "/api/results/{id}/csv", key="optional", cost=5)
async def csv(call: Call, asked: Separated) -> File:
    """Its table for a spreadsheet."""
    seen = await _see(call, asked)
    text = await call.server.archive.results.csv(seen, asked.separator)
    return File(_file_name(seen, "csv"), "text/csv", text.encode())


@route("GET", "/api/results/{id}/rounds/{round}/review", cost=50)
async def review(call: Call, asked: OfRound) -> Reviewed:
    """The review of my board in one of its rounds."""
    archive, seen = call.server.archive, await _see(call, asked)
    order, played = await archive.results.own_round(seen, call.me.player, asked.round)
    placed_for = [index for index, steps in enumerate(played, 1) if was_placed_for(steps)]
    found = await archive.strategy.review(seen.rules, order, played)
    return Reviewed(match=seen.heading.match, round=asked.round, placed_for=placed_for, **dict(found))


@route("GET", "/api/me")
async def me(call: Call) -> api.Me:
    """My player and its devices."""
    return await call.server.archive.players.describe(call.me)


@route("PATCH", "/api/me", cost=5)
async def rename(call: Call, body: api.Naming) -> api.Me:
    """Change my name, or this device's label. Past results keep the names that they have."""
    name = None if body.name is None else checked_name(body.name, call.server.config.limits)
    await call.server.archive.players.rename(call.me, name, body.label)
    return await me(call)


@route("DELETE", "/api/me", cost=5)
async def forget(call: Call) -> None:
    """Forget my player, on all its devices. My rows lose their name, and other people's ranks stay."""
    await call.server.archive.players.forget(call.me)


@route("GET", "/api/me/results")
async def my_results(call: Call, asked: Page) -> api.MyResults:
    """The matches that I played, hosted or called."""
    return await history.my_results(call.server.archive.store, call.me.player, asked.after, asked.limit)


@route("GET", "/api/me/seats")
async def open_seats(call: Call) -> api.OpenSeats:
    """The matches that I can go on with."""
    return await history.open_seats(call.server.archive.store, call.me.player)


@route("GET", "/api/me/stats", cost=10)
async def stats(call: Call) -> api.Stats:
    """My statistics."""
    return await my_stats(call.server.archive.store, call.server.archive.pars, call.me.player)


@route("GET", "/api/me/data", cost=50)
async def all_my_data(call: Call) -> File:
    """All that the archive has about me, as one JSON file: my player, my seats, and each match with my own boards."""
    archive, player = call.server.archive, call.me.player
    matches, page = [], await history.my_results(archive.store, player)
    while True:
        for mine in page.results:
            seen = await archive.results.see(mine.id, player)
            seats = [row.seat for row in seen.rows if row.player == player]
            own = (await archive.results.record(seen, seats)).model_dump(mode="json") if seats else None
            matches.append(mine.model_dump(mode="json") | {"record": own})
        if page.next is None:
            break
        page = await history.my_results(archive.store, player, page.next)
    data = {
        "format": "numerica-player",
        "version": 1,
        "player": (await me(call)).model_dump(mode="json"),
        "seats": (await open_seats(call)).model_dump(mode="json")["seats"],
        "matches": matches,
    }
    return File("numerica-player.json", "application/json", (await in_worker_thread(json.dumps, data)).encode())


@route("POST", "/api/me/link-codes", cost=5)
async def link_code(call: Call) -> api.LinkCode:
    """Make a code with which one other device can become my player, within ten minutes."""
    return await call.server.archive.players.new_link_code(call.me)


@route("POST", "/api/me/link-picture", cost=20)
async def link_picture(call: Call, body: api.LinkToDraw) -> api.LinkPicture:
    """The QR code of a link code. It is asked for in a body, since a proxy logs the address of a picture."""
    address = f"{(call.server.public_url or body.page).rstrip('/')}/#link={body.code}"
    return api.LinkPicture(address=address, rows=await in_worker_thread(_qr_rows, address))


def _qr_rows(text: str) -> list[str]:
    import segno  # Most servers are never asked, and it is slow to import.

    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix]


@route("POST", "/api/me/link", cost=5)
async def link(call: Call, body: api.Linking) -> api.Me:
    """Make this device the player who made the code."""
    players = call.server.archive.players
    with call.server.admission.guessing(call.address):
        return await players.describe(await players.link(call.me, body.code))


@route("DELETE", "/api/me/devices/{device}", cost=5)
async def unlink(call: Call, asked: OfDevice) -> None:
    """Unlink one of my devices. Its key is then that of a new player."""
    await call.server.archive.players.unlink(call.me, asked.device)


@route("POST", "/api/proofs", key="unused")
async def proofs(call: Call, body: api.ProofRequest) -> api.Proofs:
    """Show that this server knows a device's key, so that a client can recognise it at a new address."""
    host, port, *_ = call.request.get_extra_info("sockname")
    return await call.server.archive.players.prove(body, f"{host.removeprefix('::ffff:')} {port}")
