"""Asking about many rooms or keys at once, so that thousands of them are not thousands of round trips."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from itertools import islice
from typing import Generic, TypeVar

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")


class Batcher(Generic[Question, Answer]):
    """Whatever is asked while one call is under way goes into the next, so no answer is older than its question."""

    def __init__(self, call: Callable[[list[Question]], Awaitable[Mapping[Question, Answer]]], most: int) -> None:
        self._call, self._most = call, most
        self._waiting: dict[Question, asyncio.Future[Answer | Exception | None]] = {}
        self._caller: asyncio.Task[None] | None = None

    async def ask(self, question: Question) -> Answer | None:
        """None if the call had nothing for it."""
        if question not in self._waiting:
            self._waiting[question] = asyncio.get_running_loop().create_future()
        if self._caller is None:
            self._caller = asyncio.create_task(self._keep_calling())
        answer = await asyncio.shield(self._waiting[question])
        if isinstance(answer, Exception):
            raise answer.with_traceback(None)
        return answer

    async def _keep_calling(self) -> None:
        while self._waiting:
            asked = {question: self._waiting.pop(question) for question in list(islice(self._waiting, self._most))}
            try:
                answers = await self._call(list(asked))
            except Exception as error:
                # Those behind fail too, or each batch would wait out a deadline of its own.
                for waiter in (*asked.values(), *self._waiting.values()):
                    waiter.set_result(error)
                self._waiting.clear()
            else:
                for question, waiter in asked.items():
                    waiter.set_result(answers.get(question))
        self._caller = None
