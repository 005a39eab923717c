"""A challenge's table, and its record. A page costs the same however many have played."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from numerica_protocol.deals import commitment
from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Record, RecordedPlayer, RecordedRound
from numerica_protocol.wire import challenges as api
from numerica_protocol.wire.parts import RulesView
from numerica_server.archive.challenges.challenge import Challenge
from numerica_server.archive.challenges.sharing import share_lines
from numerica_server.archive.files.building import recorded_board
from numerica_server.archive.par import Pars
from numerica_server.archive.players import moment
from numerica_server.archive.stored import FINISHED, PLAYING, StoredBoard, read_boards, read_name
from numerica_server.archive.worker_thread import in_worker_thread
from numerica_server.store.base import Store
from numerica_server.store.sql import among

PAGE = 50

_LISTED = "challenge = :code AND ranked = 1 AND stage >= :least"


class Entry(NamedTuple):
    entry: int
    name: str
    total: int
    finished: bool
    boards: list[StoredBoard]


async def table(
    store: Store, pars: Pars, challenge: Challenge, site: str, can_delete: bool, offset: int, limit: int
) -> api.Challenge:
    values, mine = _values(challenge), challenge.mine
    page = f"SELECT entry FROM @attempt_scores WHERE {_LISTED} ORDER BY total DESC, entry LIMIT :limit OFFSET :offset"
    entries = await _entries(store, challenge, f"({page})", {"limit": limit + 1, "offset": offset})
    rows: list[api.ChallengeRow] = []
    for place, entry in enumerate(entries[:limit], offset + 1):
        is_tied = bool(rows) and rows[-1].total == entry.total
        rank = rows[-1].rank if is_tied else place if rows or not offset else await _rank(store, challenge, entry)
        rows.append(_row(challenge, entry, rank))
    my_row = next((row for row in rows if row.me), None)
    if my_row is None and mine and mine.ranked and challenge.is_revealed:
        for entry in await _entries(store, challenge, *among("entry", [mine.entry])):
            my_row = _row(challenge, entry, await _rank(store, challenge, entry))
    [(entrants,)] = await store.select("SELECT coalesce(max(entry), 0) FROM @attempts WHERE challenge = :code", values)
    return api.Challenge(
        **dict(challenge.heading(site)),
        rules=RulesView.of(challenge.rules),
        entrants=entrants,
        scores=rows,
        next=offset + limit if entries[limit:] else None,
        my_row=my_row,
        deals=await _deals(pars, challenge) if challenge.is_revealed else None,
        share=share_lines(challenge),
        can_delete=can_delete,
    )


async def record(store: Store, challenge: Challenge, wanted: Collection[int]) -> Record:
    """Of those entries or, with none, of the table's first page and my own. An unfinished board is its top numbers."""
    challenge.need_revealed()
    values, mine = _values(challenge), [challenge.mine.entry] if challenge.mine and challenge.mine.boards else []
    if not wanted:
        first = f"SELECT entry FROM @attempt_scores WHERE {_LISTED} ORDER BY total DESC, entry LIMIT {PAGE}"
        wanted = [entry for (entry,) in await store.select(first, values)] + mine
    entries = await _entries(store, challenge, *among("entry", wanted))
    entries = [entry for entry in entries if entry.finished or not challenge.is_open]
    if not entries:
        raise Refusal("not_found", "There is no such board in this challenge.")
    return await in_worker_thread(_record, challenge, entries)


def _values(challenge: Challenge) -> dict[str, Any]:
    return {"code": challenge.code, "least": FINISHED if challenge.is_open else PLAYING}


async def _entries(store: Store, challenge: Challenge, listed: str, values: dict[str, object]) -> list[Entry]:
    """Best first. In a club, a member goes by their present name."""
    rows = await store.select(
        f"""SELECT scores.entry, CASE WHEN members.id IS NULL THEN attempts.name ELSE members.name END,
            total, stage, boards
        FROM @attempt_scores AS scores
        JOIN @attempts AS attempts ON attempts.challenge = scores.challenge AND attempts.entry = scores.entry
        LEFT JOIN @members AS members ON members.club = :club AND members.id = attempts.who
        WHERE scores.challenge = :code AND scores.entry IN {listed}""",
        _values(challenge) | values | {"club": challenge.club or ""},
    )
    return await in_worker_thread(_best_first, rows)


def _best_first(rows: Iterable[tuple[Any, ...]]) -> list[Entry]:
    entries = [
        Entry(entry, read_name(name), total, stage == FINISHED, read_boards(boards))
        for entry, name, total, stage, boards in rows
    ]
    return sorted(entries, key=lambda entry: (-entry.total, entry.entry))


async def _rank(store: Store, challenge: Challenge, entry: Entry) -> int:
    above = f"SELECT count(*) FROM @attempt_scores WHERE {_LISTED} AND total > :total"
    return int((await store.select(above, _values(challenge) | {"total": entry.total}))[0][0]) + 1


def _row(challenge: Challenge, entry: Entry, rank: int) -> api.ChallengeRow:
    return api.ChallengeRow(
        entry=entry.entry,
        name=entry.name,
        rank=rank,
        total=entry.total,
        rounds=[board.score for board in entry.boards],
        finished=entry.finished,
        me=challenge.mine is not None and challenge.mine.entry == entry.entry,
    )


async def _deals(pars: Pars, challenge: Challenge) -> list[api.ChallengeDeal]:
    orders = challenge.terms.orders
    with_pars = zip(orders, await pars.of(challenge.rules, orders), strict=True)
    return [api.ChallengeDeal(round=number, order=order, par=par) for number, (order, par) in enumerate(with_pars, 1)]


def _record(challenge: Challenge, entries: list[Entry]) -> Record:
    terms = challenge.terms
    players = [RecordedPlayer(seat=e.entry, name=e.name, kind="person", team=None, total=e.total) for e in entries]
    rounds = [
        RecordedRound(
            round=at + 1,
            leader=entries[0].entry,
            dealing="shuffled",
            commitment=commitment(salt, order),
            salt=salt,
            order=order,
            boards=[recorded_board(each.entry, each.boards[at], None) for each in entries if each.boards[at:]],
        )
        for at, (order, salt) in enumerate(zip(terms.orders, terms.salts, strict=True))
    ]
    day = terms.day or moment(challenge.made).date().isoformat()
    return Record.of(challenge.rules, challenge.code, day, players, rounds)
