"""A player's statistics: their rounds by game and kind, their scores against par, and their record against others."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any, NamedTuple

from numerica_protocol.round_kinds import KINDS, kind_of
from numerica_protocol.rules import RULE_SETS, RuleSet
from numerica_protocol.text import name_key
from numerica_protocol.wire import api
from numerica_protocol.wire.parts import TABLE_SIZE
from numerica_server.archive.heading import read_heading
from numerica_server.archive.par import Pars
from numerica_server.archive.stored import StoredBoard, StoredRow, read, read_name
from numerica_server.archive.worker_thread import in_worker_thread
from numerica_server.store.base import Store

LATEST_MATCHES = 2000
CHART_ROUNDS = 50
OPPONENTS, OPPONENT_MATCHES = 10, 200

_MINE = "(SELECT * FROM @result_rows WHERE player = :player ORDER BY ended DESC, result DESC LIMIT :limit) AS mine"

Wanted = list[tuple[str, RuleSet, list[int]]]


class Placed(NamedTuple):
    player: str | None
    """Somebody with none, such as a player with a real set, is known by name."""
    name: str
    kind: str
    team: int | None
    rank: int
    """Their team's, if they have one."""


async def my_stats(store: Store, pars: Pars, player: str) -> api.Stats:
    values = {"player": player, "limit": LATEST_MATCHES}
    matches = await store.select(
        f"SELECT result, mine.ended, results.data, mine.data FROM {_MINE} JOIN @results AS results ON id = result",
        values,
    )
    boards = await store.select(
        f"""SELECT mine.result, mine.data, boards.round, boards.data, rounds.deal, rounds.data, score FROM {_MINE}
        JOIN @result_boards AS boards ON boards.result = mine.result AND boards.seat = mine.seat
        JOIN @result_rounds AS rounds ON rounds.result = mine.result AND rounds.round = boards.round
        LEFT JOIN @pars AS pars ON pars.deal = rounds.deal ORDER BY mine.ended, mine.result, boards.round""",
        values,
    )
    others = await store.select(
        f"""SELECT mine.result, mine.data, theirs.player, theirs.name, theirs.data FROM {_MINE}
        JOIN @result_rows AS theirs ON theirs.result = mine.result AND theirs.seat <> mine.seat
        WHERE mine.place <= :table AND theirs.place <= :table AND theirs.name IS NOT NULL ORDER BY mine.ended""",
        values | {"limit": OPPONENT_MATCHES, "table": TABLE_SIZE},
    )
    stats, wanted = await in_worker_thread(_work_out, player, matches, boards, others)
    for deal in reversed(wanted):
        pars.want(*deal)
    return stats


def _work_out(
    player: str, matches: list[tuple[Any, ...]], boards: list[tuple[Any, ...]], others: list[tuple[Any, ...]]
) -> tuple[api.Stats, Wanted]:
    headings = {result: read_heading(result, ended, heading) for result, ended, heading, _ in matches}
    points: dict[RuleSet, list[tuple[api.ChartPoint, str, list[int]]]] = {rules: [] for rules in RULE_SETS.values()}
    dailies = set()
    for result, row, number, board_data, deal, round_data, par in boards:
        # A match has no heading if it was tallied between the two queries.
        if result in headings and read(StoredRow, row).was_in(number):
            (heading, rules), board, played = headings[result], read(StoredBoard, board_data), json.loads(round_data)
            if played["dealing"] == "daily":
                if deal in dailies:  # Only its first play counts.
                    continue
                dailies.add(deal)
            kind = kind_of(rules, board.placed_for, played["assisted"], board.hints, played["dealing"])
            point = api.ChartPoint(
                result=result, round=number, ended=heading.ended, kind=kind, score=board.score, par=par
            )
            points.setdefault(rules, []).append((point, deal, played["order"]))
    wanted = [
        (deal, rules, order)
        for rules, of_game in points.items()
        for point, deal, order in of_game[-CHART_ROUNDS:]
        if point.par is None
    ]
    rows = [read(StoredRow, data) for *_, data in matches]
    at_tables = [row for row in others if row[0] in headings and is_table(headings[row[0]][0])]
    stats = api.Stats(
        games=[game_stats(rules, [each[0] for each in of_game]) for rules, of_game in points.items() if of_game],
        opponents=opponents(_meetings(player, at_tables)),
        hosted=sum(row.hosted for row in rows),
        called=sum(row.role == "caller" for row in rows),
    )
    return stats, wanted


def is_table(heading: api.Heading) -> bool:
    return heading.final and heading.players <= TABLE_SIZE


def game_stats(rules: RuleSet, points: list[api.ChartPoint]) -> api.GameStats:
    by_kind = {kind: [point.score for point in points if point.kind == kind] for kind in reversed(KINDS)}
    return api.GameStats(
        game=rules.game,
        title=rules.title,
        perfect=rules.perfect,
        yardstick=rules.yardstick,
        kinds=[
            api.KindOfRounds(
                kind=kind, rounds=len(scores), mean=fmean(scores), best=max(scores), perfect=scores.count(rules.perfect)
            )
            for kind, scores in by_kind.items()
            if scores
        ],
        chart=points[-CHART_ROUNDS:],
    )


def _meetings(player: str, others: list[tuple[Any, ...]]) -> Iterator[tuple[Placed, Placed]]:
    def placed(who: str | None, name: str, data: str) -> Placed:
        row = read(StoredRow, data)
        return Placed(who, name, row.kind, row.team, row.team_rank or row.rank or 0)

    for _, my_data, other, name, their_data in others:
        if other != player:
            yield placed(player, "", my_data), placed(other, read_name(name), their_data)


def opponents(meetings: Iterable[tuple[Placed, Placed]]) -> list[api.Opponent]:
    """From my row and another's in the same match, oldest first. Bots and partners are left out."""
    records: dict[str, Counter[str]] = defaultdict(Counter)
    names = {}
    for mine, theirs in meetings:
        if theirs.kind != "bot" and not (mine.team and mine.team == theirs.team):
            lead = theirs.rank - mine.rank
            who = theirs.player or f"named {name_key(theirs.name)}"
            names[who] = theirs.name
            records[who]["won" if lead > 0 else "lost" if lead else "tied"] += 1
    most = sorted(records, key=lambda who: -records[who].total())[:OPPONENTS]
    return [
        api.Opponent(name=names[who], won=records[who]["won"], lost=records[who]["lost"], tied=records[who]["tied"])
        for who in most
    ]
