"""Reading one match from the archive: its table and its boards."""

import json
from base64 import b64decode
from collections.abc import Collection
from typing import Any, NamedTuple

from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Record, Step
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import name_key
from numerica_protocol.wire import api
from numerica_protocol.wire.parts import RulesView
from numerica_protocol.wire.rows import TeamRow
from numerica_server.archive.files.building import record_of
from numerica_server.archive.files.source import NO_SUCH_RESULT, read_source
from numerica_server.archive.heading import read_heading
from numerica_server.archive.par import Pars
from numerica_server.archive.stored import StoredBoard, StoredRow, StoredTeam, read, read_name
from numerica_server.archive.worker_thread import in_worker_thread
from numerica_server.room.sheet import steps_by_call
from numerica_server.room.tally import TEAM_NAMES, TOP_ROWS
from numerica_server.store.base import Store
from numerica_server.store.sql import among

FEW_SEATS = 200
READINGS = 3


class Row(NamedTuple):
    seat: int
    player: str | None
    name: str
    data: StoredRow


class Seen(NamedTuple):
    """A match, as far as one reader may see it."""

    heading: api.Heading
    rules: RuleSet
    rows: list[Row]
    sees_all: bool
    teams: list[StoredTeam]
    rounds: list[tuple[str, dict[str, Any], int | None]]
    """Each one's deal, data and par."""


def picked(asked: Collection[int], visible: Collection[int] | None) -> tuple[int, ...] | None:
    """Those of the visible seats that are asked for, or all of them if none is. None stands for every seat."""
    if visible is None:
        return tuple(sorted(asked)) or None
    return tuple(sorted({seat for seat in visible if not asked or seat in asked}))


class Results:
    def __init__(self, store: Store, pars: Pars) -> None:
        self._store, self._pars = store, pars

    async def see(self, result: str, player: str | None, *, as_owner: bool = False) -> Seen:
        """`as_owner` is for whoever has the store itself, and sees every row."""
        for _ in range(READINGS):
            seen, is_whole = await self._read(result, player, as_owner)
            if is_whole:
                return seen
        raise Refusal("unavailable", "That result is changing. Try again.")

    async def _read(self, result: str, player: str | None, as_owner: bool) -> tuple[Seen, bool]:
        """And whether it is whole: a tally, a correction or a deletion can come between its statements."""
        ids: dict[str, object] = {"result": result, "player": player or ""}
        found = await self._store.select("SELECT ended, data, teams FROM @results WHERE id = :result", ids)
        if not found:
            raise Refusal("not_found", NO_SUCH_RESULT)
        [(ended, data, teams)] = found
        heading, rules = read_heading(result, ended, data)
        shown = None if as_owner else await self._shown_seats(json.loads(data).get("top"), ids | {"ended": ended})
        listed, seats = among("seat", shown or ())
        rows = await self._store.select(
            f"""SELECT seat, player, name, data FROM @result_rows
            WHERE result = :result AND place IS NOT NULL {f"AND seat IN {listed}" if shown else ""} ORDER BY place""",
            ids | seats,
        )
        rounds = await self._store.select(
            """SELECT rounds.deal, rounds.data, score FROM @results AS results
            JOIN @result_rounds AS rounds ON rounds.result = id LEFT JOIN @pars AS pars ON pars.deal = rounds.deal
            WHERE id = :result AND ended = :ended ORDER BY round""",
            ids | {"ended": ended},
        )
        if 0 < len(rounds) < heading.round:  # It was deleted, and its room has tallied another round since.
            raise Refusal("not_found", NO_SUCH_RESULT)

        def unpack() -> Seen:
            return Seen(
                heading,
                rules,
                [Row(seat, who, read_name(name), read(StoredRow, row)) for seat, who, name, row in rows],
                shown is None,
                [StoredTeam(*team) for team in json.loads(teams or "[]")],
                [(deal, json.loads(played), par) for deal, played, par in rounds[: heading.round]],
            )

        return await in_worker_thread(unpack), bool(rounds)

    async def table(self, seen: Seen, player: str | None, search: str, offset: int, limit: int | None) -> api.Result:
        for deal, played, par in seen.rounds:
            if par is None:
                self._pars.want(deal, seen.rules, played["order"])
        found = await in_worker_thread(lambda: [row for row in seen.rows if name_key(search) in name_key(row.name)])
        page = found[offset : None if limit is None else offset + limit]
        listed = {row.data.team for row in page}
        teams = [
            team
            for at, team in enumerate(seen.teams)
            if at < TOP_ROWS or team.team in listed or len(page) == seen.heading.players
        ]
        names = {row.seat: row.name for row in seen.rows}
        unnamed = [seat for team in teams for seat in team.members[:TEAM_NAMES] if seat not in names]
        names |= {seat: read_name(name) for seat, name in await self._of_seats("result_rows", "name", seen, unnamed)}
        return await in_worker_thread(_table, seen, player, page, len(found), teams, names)

    async def record(self, seen: Seen, seats: Collection[int] = ()) -> Record:
        """Of those of the visible seats, or of them all."""
        visible = None if seen.sees_all else [row.seat for row in seen.rows]
        source = await read_source(self._store, seen.heading.id, picked(seats, visible))
        return await in_worker_thread(record_of, source)

    async def glance(self, result: str, player: str | None) -> tuple[api.Heading, list[int] | None]:
        """As `see`, with no row read: the heading, and the visible seats or None for all."""
        ids: dict[str, object] = {"result": result, "player": player or ""}
        found = await self._store.select("SELECT ended, data FROM @results WHERE id = :result", ids)
        if not found:
            raise Refusal("not_found", NO_SUCH_RESULT)
        [(ended, data)] = found
        shown = await self._shown_seats(json.loads(data).get("top"), ids | {"ended": ended})
        return read_heading(result, ended, data)[0], shown

    async def own_round(self, seen: Seen, player: str, number: int) -> tuple[list[int], list[list[Step]]]:
        """Its order, and the player's moves."""
        mine = [row.seat for row in seen.rows if row.player == player and row.data.was_in(number)]
        for _, in_round, data in await self._of_seats("result_boards", "round, data", seen, mine):
            if in_round == number <= len(seen.rounds) and isinstance(moves := read(StoredBoard, data).moves, str):
                return seen.rounds[number - 1][1]["order"], steps_by_call(b64decode(moves))
        raise Refusal("not_found", "You had no board in that round, so there is nothing to review.")

    async def _shown_seats(self, top: list[int] | None, values: dict[str, object]) -> list[int] | None:
        """None for all. They are named, so that each of a hall's readers does not go through all its rows."""
        if top is None:
            return None
        mine = await self._store.select(
            "SELECT seat, data FROM @result_rows WHERE player = :player AND ended = :ended AND result = :result", values
        )
        return None if any(read(StoredRow, data).hosted for _, data in mine) else top + [seat for seat, _ in mine]

    async def _of_seats(self, table: str, columns: str, seen: Seen, seats: list[int]) -> list[tuple[Any, ...]]:
        """It may give other seats' rows too, where that many are wanted."""
        if not seats:
            return []
        listed, values = among("seat", seats if len(seats) <= FEW_SEATS else ())
        only = f"AND seat IN {listed}" if values else ""
        statement = f"SELECT seat, {columns} FROM @{table} WHERE result = :result {only}"
        return await self._store.select(statement, values | {"result": seen.heading.id})


def _table(
    seen: Seen, player: str | None, page: list[Row], found: int, teams: list[StoredTeam], names: dict[int, str]
) -> api.Result:
    return api.Result(
        **dict(seen.heading),
        rules=RulesView.of(seen.rules),
        scores=[
            api.ResultRow(seat=row.seat, name=row.name, me=bool(player) and row.player == player, **row.data._asdict())
            for row in page
        ],
        found=found,
        sees_all=seen.sees_all,
        teams=[
            TeamRow(names=[names[seat] for seat in team.members[:TEAM_NAMES]], size=len(team.members), **team._asdict())
            for team in teams
        ],
        deals=[api.ResultRound(round=n, par=par, **played) for n, (_, played, par) in enumerate(seen.rounds, 1)],
    )
