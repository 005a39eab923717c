"""Commands that have no ack. Each is followed by a ping, so an error that comes before its pong is its own."""

import asyncio
from collections import deque

from numerica_client.connection.dial import Refused, Unreachable
from numerica_protocol.wire import messages as m

Answer = asyncio.Future[None]


class Replies:
    def __init__(self) -> None:
        self._awaited: deque[tuple[str, Answer | None]] = deque()

    def expect(self, command_type: str, answer: Answer | None) -> None:
        self._awaited.append((command_type, answer))

    def take(self, message: m.Pong | m.Error) -> bool:
        """True if that leaves nothing for the listeners."""
        if not self._awaited:
            return False
        command_type, answer = self._awaited[0]
        if isinstance(message, m.Pong):
            self._awaited.popleft()
            _settle(answer, None)
            return answer is not None or command_type != "ping"
        # The server cannot say what an error is about when it could not read the command.
        if answer is None or message.about not in (command_type, None):
            return False
        _settle(answer, Refused(message.code, message.message))
        return True

    def give_up(self, why: str) -> None:
        while self._awaited:
            _settle(self._awaited.popleft()[1], Unreachable(why))


def _settle(answer: Answer | None, error: Exception | None) -> None:
    if answer is None or answer.done():
        return
    if error:
        answer.set_exception(error)
    else:
        answer.set_result(None)
