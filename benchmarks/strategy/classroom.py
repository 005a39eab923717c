"""A class taps Hint together, and later Review, on a real server whose workers have not started yet.

A family's table on the same server pings all the while, and asks for a review of its own just after the class.
The exit code is 1 if anybody is refused or a target is missed. --quick holds to no target.
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from itertools import count, takewhile
from random import Random
from statistics import median
from typing import NamedTuple

import psutil

from numerica_client.connection.connection import Connection, Update, create_room, join_room
from numerica_protocol.board import Board, Move
from numerica_protocol.deals import numbered_deal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import DEFAULT_GAME, rules_of
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.strategy.cores import cores

HINTS_SECONDS, REVIEWS_SECONDS = 3, 30
DEAL, HINT_CALL = 1, 30
SLIPS = 0.15
"""The share of calls on which a pupil picks a column at random, and does not follow the leaflet."""
PING_SECONDS = 0.02


class Answer(NamedTuple):
    seconds: float
    is_refused: bool
    places_told: int


class Rush(NamedTuple):
    answers: list[Answer]
    pings: list[float]
    cpu_seconds: float
    """Of the server and its workers."""

    @property
    def last(self) -> float:
        return max(answer.seconds for answer in self.answers)


@contextmanager
def _serving() -> Iterator[tuple[str, psutil.Process]]:
    with tempfile.TemporaryDirectory(prefix="numerica-") as home:
        env = {name: value for name, value in os.environ.items() if not name.startswith("NUMERICA_")}
        env |= {"NUMERICA_HOME": home, "NUMERICA_NO_MDNS": "1"}
        command = [sys.executable, "-m", "numerica_client.cli", "serve", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                found = server.stdout and re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
                if not found:
                    sys.exit("The server did not start.")
                yield found[0], psutil.Process(server.pid)
            finally:
                server.terminate()


def _moves(board: Board, chance: Random) -> list[Move]:
    slips = chance.random() < SLIPS and not board.stackings("hand")
    return [chance.choice(board.legal_moves()[-4:])] if slips else leaflet_moves(board)


def _seeds(pupils: int) -> list[int]:
    """Those that lead to different boards, so that no work can be shared."""
    rules, by_board = rules_of(DEFAULT_GAME), dict[Board, int]()
    for seed in takewhile(lambda _: len(by_board) < pupils, count()):
        board, chance = Board.empty(rules), Random(seed)
        for number in numbered_deal(rules, DEAL)[: HINT_CALL - 1]:
            board = board.holding(number)
            board = board.play_all(_moves(board, chance))
        by_board[board] = seed
    return list(by_board.values())


async def _play(seat: Connection, chance: Random, stop_at: int | None = None) -> Board | None:
    """To the end of the round, or until the counter of that call is in hand."""
    async for board in seat.turns():
        if len(seat.table.calls) == stop_at:
            return board
        for move in _moves(board, chance):
            seat.play(move)
    return None


async def _ask(seat: Connection, question: c.AskHint | c.AskReview) -> Answer:
    heard: list[Update] = []
    began, stop = time.perf_counter(), seat.listen(heard.append)
    seat.send(question)
    await seat.until(lambda _: any(isinstance(update, m.Hint | m.Reviewed | m.Error) for update in heard))
    stop()
    kinds = [type(update) for update in heard]
    return Answer(time.perf_counter() - began, m.Error in kinds, kinds.count(m.InLine))


@asynccontextmanager
async def _pinging(seat: Connection) -> AsyncIterator[list[float]]:
    pings: list[float] = []

    async def ping() -> None:
        while True:
            began = time.perf_counter()
            await seat.ask(c.Ping())
            pings.append(time.perf_counter() - began)
            await asyncio.sleep(PING_SECONDS)

    task = asyncio.create_task(ping())
    try:
        yield pings
    finally:
        task.cancel()


async def _measure(url: str, server: psutil.Process, pupils: int) -> tuple[dict[str, Rush], Answer, int]:
    """Also the family's review, and how many different boards the hints were for."""

    def cpu_seconds() -> float:
        return float(sum(sum(process.cpu_times()[:4]) for process in (server, *server.children())))

    async def rush(question: c.AskHint | c.AskReview) -> Rush:
        before = cpu_seconds()
        async with _pinging(family) as pings:
            answers = await asyncio.gather(*(_ask(seat, question) for seat in seats))
        return Rush(answers, pings, cpu_seconds() - before)

    async def family_review() -> Answer:
        await asyncio.sleep(1)
        return await _ask(family, c.AskReview())

    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        family = await enter(await create_room(url, "Family", beat=0, deal=DEAL + 1))
        await family.start()
        await _play(family, Random(-1))
        teacher = await enter(await create_room(url, "Pupil 0", beat=0, deal=DEAL, rounds=1, hints=True))
        seats = [teacher, *[await enter(await join_room(teacher.invite, f"Pupil {n}")) for n in range(1, pupils)]]
        chances = [Random(seed) for seed in _seeds(pupils)]
        await teacher.start()
        boards = await asyncio.gather(
            *(_play(seat, chance, HINT_CALL) for seat, chance in zip(seats, chances, strict=True))
        )
        hints = await rush(c.AskHint())
        await asyncio.gather(*map(_play, seats, chances))
        reviews, at_home = await asyncio.gather(rush(c.AskReview()), family_review())
        return (
            {"Hints": hints, "Reviews": reviews, "Reviews again": await rush(c.AskReview())},
            at_home,
            len(set(boards)),
        )


def _row(name: str, rush: Rush) -> str:
    answers = rush.answers
    cells = (
        name,
        str(sum(answer.is_refused for answer in answers)),
        f"{median(answer.seconds for answer in answers):.2f} s",
        f"{rush.last:.2f} s",
        f"{rush.cpu_seconds:.1f} s",
        str(max(answer.places_told for answer in answers)),
        f"{1000 * max(rush.pings):.0f} ms" if rush.pings else "",
    )
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="4 pupils in place of 60, to see that it runs")
    quick = parser.parse_args().quick
    pupils = 4 if quick else 60
    with _serving() as (url, server):
        rushes, at_home, boards = asyncio.run(_measure(url, server, pupils))
    print(f"{pupils} pupils with {boards} different boards, on {cores()} cores\n")
    print("| | Refused | Median wait | Last answer | CPU | Most places told to one | The family's slowest ping |")
    print("|---" * 7 + "|", *(_row(name, rush) for name, rush in rushes.items()), sep="\n")
    print(f"\nThe family's review came after {at_home.seconds:.1f} s.")
    answers = [at_home, *(answer for rush in rushes.values() for answer in rush.answers)]
    failures = {
        "Somebody was refused.": any(answer.is_refused for answer in answers),
        f"The hints took more than {HINTS_SECONDS} s.": not quick and rushes["Hints"].last > HINTS_SECONDS,
        f"The reviews took more than {REVIEWS_SECONDS} s.": not quick and rushes["Reviews"].last > REVIEWS_SECONDS,
    }
    for failure in filter(failures.__getitem__, failures):
        print(failure, file=sys.stderr)
    return int(any(failures.values()))


if __name__ == "__main__":
    sys.exit(main())
