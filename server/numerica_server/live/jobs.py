"""What a room must wait for: the workers' bot turns, hints, reviews and solutions, and the archive's members."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol

from numerica_protocol.board import Board, Move
from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Step
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.study import Advice, Level, Review, Solution
from numerica_server.metric_counts import COUNTS
from numerica_server.room import members, moves, study
from numerica_server.room.room import BotTurn, HintJob, Job, MembersJob, ReviewJob, Room, SolveJob
from numerica_server.room.state import State
from numerica_server.store.base import StoreError
from numerica_server.strategy.fair_queue import GRACE_SECONDS, Asker, Dropped

log = logging.getLogger(__name__)

SOLVE_SECONDS = 8.0
LOOK_UP_AGAIN_SECONDS = 2
PLAY_WENT_ON = "Play went on before the expert came to your question about the last round."
_ABOUT: dict[type, str] = {HintJob: "hint", ReviewJob: "review", SolveJob: "solve"}

Question = HintJob | ReviewJob | SolveJob
FindMembers = Callable[[MembersJob], Awaitable[dict[int, str]]]


class Workers(Protocol):
    async def bot_turn(
        self, level: Level, board: Board, memo: bytes | None, asker: Asker
    ) -> tuple[list[Move], bytes | None]: ...

    async def advice(self, board: Board, asker: Asker) -> Advice: ...

    async def review(self, rules: RuleSet, order: list[int], played: list[list[Step]], asker: Asker) -> Review: ...

    async def solve(self, rules: RuleSet, order: list[int], seconds: float, asker: Asker) -> Solution: ...


class Jobs:
    """A seat has at most one job of each kind under way."""

    def __init__(
        self,
        workers: Workers,
        find_members: FindMembers,
        room: Callable[[], Room],
        act: Callable[[Callable[[Room], None]], None],
    ) -> None:
        self._workers, self._find_members, self._room, self._act = workers, find_members, room, act
        self._look_ups: dict[int, asyncio.Task[None]] = {}
        self._bots: dict[int, asyncio.Task[None]] = {}
        self._asked: dict[tuple[type, int], asyncio.Task[None]] = {}
        self._memos: dict[int, bytes | None] = {}

    def begin(self, job: Job) -> None:
        if isinstance(job, BotTurn):
            _replace(self._bots, job.seat, self._bot_turn(job))
        elif isinstance(job, MembersJob):
            _replace(self._look_ups, job.seats[0].seat, self._look_up(job))
        else:
            _replace(self._asked, (type(job), job.seat), self._answer(job))

    def stop(self) -> list[tuple[int, str]]:
        """Returns the seats that are left with no answer, and what they asked for."""
        for task in (*self._bots.values(), *self._asked.values(), *self._look_ups.values()):
            task.cancel()
        return [(seat, _ABOUT[kind]) for kind, seat in self._asked]

    async def _bot_turn(self, turn: BotTurn) -> None:
        made: list[Move] = []
        try:
            if turn.level == "leaflet":
                made = leaflet_moves(turn.board)
            else:
                memo = self._memos.get(turn.seat)
                made, self._memos[turn.seat] = await self._workers.bot_turn(
                    turn.level, turn.board, memo, Asker(self._group)
                )
        except Refusal:
            pass  # Its worker was lost twice, so it is placed for this once.
        except Exception:
            log.exception("a bot's turn failed")
        self._act(lambda room: moves.bot_moved(room, turn, made))

    async def _look_up(self, job: MembersJob) -> None:
        """The scores of a round depend on it, so it outlasts a database that is down for a while."""
        while True:
            try:
                found = await self._find_members(job)
                break
            except StoreError:
                await asyncio.sleep(LOOK_UP_AGAIN_SECONDS)
        self._act(lambda room: members.found(room, found))

    async def _answer(self, job: Question) -> None:
        answer: m.Message
        asker, about = self._asker(job), _ABOUT[type(job)]
        try:
            if isinstance(job, SolveJob):
                solution = await self._workers.solve(job.rules, job.order, SOLVE_SECONDS, asker)
                answer = m.Solved(match=job.match, round=job.round, **dict(solution))
            elif isinstance(job, ReviewJob):
                review = await self._workers.review(job.rules, job.order, job.played, asker)
                answer = m.Reviewed.of(review, job.match, job.round, job.played)
            else:
                advice = await self._workers.advice(job.board, asker)
                self._act(lambda room: study.hint_found(room, job, advice))
                return
        except Dropped:
            if isinstance(job, HintJob):
                return  # Its player has moved or gone, and waits for nothing.
            answer = m.Error(code="wrong_phase", message=PLAY_WENT_ON, about=about)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else _fault()
            COUNTS.refusals[refusal.code] += 1
            answer = m.Error(code=refusal.code, message=refusal.message, about=about)
        self._act(lambda room: room.tell(job.seat, answer))

    def _asker(self, job: Question) -> Asker:
        now = asyncio.get_running_loop().time
        last_here = asked = now()

        def still_wants() -> bool:
            nonlocal last_here
            room = self._room()
            if job.seat in room.presence.here:
                last_here = now()
            elif job.seat not in room.presence.away_since or now() - last_here > GRACE_SECONDS:
                return False
            return _is_current(room.state, job) or (not isinstance(job, HintJob) and now() - asked < GRACE_SECONDS)

        def hear_place(place: int) -> None:
            self._act(lambda room: room.tell(job.seat, m.InLine(about=_ABOUT[type(job)], place=place)))

        return Asker(self._group, still_wants, hear_place)

    @property
    def _group(self) -> str:
        """A class that plays one challenge takes its turns as one room, although each attempt is a room."""
        state = self._room().state
        return state.attempt.challenge if state.attempt else state.code


def _is_current(state: State, job: Question) -> bool:
    if isinstance(job, HintJob):
        return study.is_on_the_board(state, job)
    return (state.match, len(state.rounds)) == (job.match, job.round)


def _fault() -> Refusal:
    log.exception("a worker's job failed")
    return Refusal("unavailable", "Something went wrong in working that out. Try again.")


def _replace(tasks: dict[Any, asyncio.Task[None]], key: object, work: Coroutine[None, None, None]) -> None:
    def forget(done: asyncio.Task[None]) -> None:
        if tasks.get(key) is done:
            del tasks[key]

    if key in tasks:
        tasks[key].cancel()
    tasks[key] = asyncio.create_task(work)
    tasks[key].add_done_callback(forget)
