"""One seat in one room. Every Python client stands on this, and scripts may too."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, Literal, Self

from pydantic import ValidationError

from numerica_client.connection.dial import DIAL_SECONDS, CutOff, Refused, Socket, Unreachable, dial
from numerica_client.connection.files import Fetched, Progress, fetch
from numerica_client.connection.invite import Invite
from numerica_client.connection.link import Link, LinkState, back_off
from numerica_client.connection.replies import Answer, Replies
from numerica_client.table.pending_moves import Sent
from numerica_client.table.table import RETRIED, Table
from numerica_protocol.board import Board, Move
from numerica_protocol.errors import NumericaError, Refusal
from numerica_protocol.lifting import lift_all
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.offers import Offer
from numerica_protocol.wire.parts import FileFormat, Role, Separator
from numerica_protocol.wire.settings import Settings
from numerica_protocol.wire.study import Level

Update = m.Message | LinkState
RESEND_SECONDS = 1.0
HELLO_TRIES = 6


async def create_room(server: str, name: str, *, role: Role = "player", **settings: Any) -> "Connection":
    """Open a room on a server, as its host. The settings are those of docs/protocol.md."""
    try:
        hello = c.Create(name=name, role=role, settings=Settings(**settings))
    except ValidationError as error:
        raise Refusal("bad_message", c.explain(error)) from None
    return await Connection.open(Invite.read_server(server), hello)


async def join_room(
    invite: str, name: str, *, role: Role | Literal["bot"] = "player", key: str | None = None
) -> "Connection":
    room = Invite.read(invite)
    try:
        hello = c.Join(
            room=room.code, name=name, role="player" if role == "bot" else role, bot=role == "bot", player=key
        )
    except ValidationError as error:
        raise Refusal("bad_message", c.explain(error)) from None
    return await Connection.open(room, hello)


async def resume_seat(invite: str, token: str) -> "Connection":
    """Take back the seat whose connection had this `token`."""
    room = Invite.read(invite)
    try:
        hello = c.Resume(room=room.code, token=token)
    except ValidationError as error:
        raise Refusal("bad_message", c.explain(error)) from None
    return await Connection.open(room, hello)


def new_token() -> str:
    """For a join, which can then be repeated without taking a second seat."""
    return secrets.token_urlsafe(24)


def _is_answer(answer: m.File | m.FileTicket, command: c.Export) -> bool:
    is_ticket_for_it = isinstance(answer, m.FileTicket) and command.by_ticket and answer.separator == command.separator
    return answer.format == command.format and (is_ticket_for_it or isinstance(answer, m.File))


class Connection:
    """Moves are checked here, shown on `table` at once and delivered exactly once, across lost links."""

    def __init__(self, server: Invite, socket: Socket, frame: list[m.Message]) -> None:
        welcome = frame[0]
        assert isinstance(welcome, m.Welcome)
        self.table = Table(welcome)
        self.link = Link(server.to_room(welcome.room), welcome.token, self._receive)
        challenge = welcome.view.room.challenge
        self.invite = welcome.invite or str(server.to_room(challenge.code if challenge else welcome.room))
        self._listeners: list[Callable[[Update], None]] = []
        self._answers = Replies()
        self._changed = asyncio.Event()
        self._resending: asyncio.TimerHandle | None = None
        self._running = asyncio.create_task(self.link.run(socket, frame[1:]))

    @classmethod
    async def open(cls, server: Invite, hello: c.Greeting) -> Self:
        if isinstance(hello, c.Join) and hello.token is None:
            hello = hello.model_copy(update={"token": new_token()})
        failures = 0
        while True:
            try:
                connection = cls(server, *await dial(server, hello))
            except (Refused, CutOff) as failure:
                failures += 1
                if (isinstance(failure, Refused) and failure.code != "unavailable") or failures == HELLO_TRIES:
                    raise
                await asyncio.sleep(back_off(failures))
            else:
                return connection

    @property
    def token(self) -> str:
        """The secret that takes this seat back."""
        return self.link.token

    def play(self, move: Move) -> None:
        """Raises a Refusal, and sends nothing, if the move is illegal."""
        self._submit(c.Move(source=move.source, target=move.target, **self.table.pending.stamp()))

    def lift_all(self) -> list[Move]:
        """Make the lifts that involve no choice, and return them."""
        moves = lift_all(self.table.board) if self.table.board else []
        for move in moves:
            self.play(move)
        return moves

    def undo(self) -> None:
        if not self.table.undoable and self.table.can_rewind:
            self.send(c.TakeBack(call=self._open_call))
        else:
            self._submit(c.Undo(**self.table.pending.stamp()))

    def finish(self) -> None:
        """Have my remaining lifts played out, after the last call."""
        self._submit(c.Finish(**self.table.pending.stamp()))

    async def start(self) -> None:
        await self.ask(c.Start())

    async def draw(self, number: int | None = None) -> None:
        await self.ask(c.Draw(number=number))

    async def go_on(self) -> None:
        await self.ask(c.GoOn(call=self._open_call))

    async def take_back(self) -> None:
        await self.ask(c.TakeBack(call=self._open_call))

    async def add_bot(self, level: Level = "club") -> None:
        try:
            command = c.AddBot(level=level)
        except ValidationError as error:
            raise Refusal("bad_message", c.explain(error)) from None
        await self.ask(command)

    async def fetch_record(self) -> str:
        """The match's record so far, as the text of its JSON file."""
        return (await self.export("record")).data.decode()

    async def export(self, kind: FileFormat, separator: Separator = ",", progress: Progress | None = None) -> Fetched:
        """Over HTTP where it can be, and otherwise on the socket. A server of the first release gives no ticket."""
        answer = await self._ask_for_file(c.Export(format=kind, separator=separator, by_ticket=True))
        if isinstance(answer, m.FileTicket):
            if fetched := await fetch(self.link.invite, answer, progress or Progress()):
                return fetched
            answer = await self._ask_for_file(c.Export(format=kind, separator=separator))
        assert isinstance(answer, m.File)
        return Fetched(answer.name, answer.text.encode())

    def send(self, command: c.SeatCommand) -> None:
        """Send without waiting. A refusal comes to the listeners as an Error."""
        self._send(command, None)

    async def ask(self, command: c.SeatCommand | c.Offered) -> None:
        """Send, and return once it has taken effect. A refusal is raised as Refused, and listeners don't hear it."""
        answer = asyncio.get_running_loop().create_future()
        self._send(command, answer)
        await answer

    async def perform(self, offer: Offer, seat: int | None = None, **values: object) -> None:
        """As `ask`, for an offer, with the values that it asks for."""
        await self.ask(self.table.command_for(offer, seat, values))

    def listen(self, listener: Callable[[Update], None]) -> Callable[[], None]:
        """Hear every update, just after `table` has taken it in. Returns the function that stops it."""
        self._listeners = [*self._listeners, listener]

        def stop() -> None:
            self._listeners = [other for other in self._listeners if other is not listener]

        return stop

    async def until(self, condition: Callable[[Table], object]) -> None:
        """Wait for the table to meet a condition. Raises Refused if the seat is gone first."""
        while not condition(self.table):
            if self.link.status.state == "ended":
                raise Refused(self.link.status.reason, self.link.status.message)
            self._changed.clear()
            await self._changed.wait()

    async def turns(self) -> AsyncIterator[Board]:
        """My board each time that a counter is in my hand, to the end of this round or else the next."""
        await self.until(lambda table: table.phase in ("playing", "entering"))
        playing = self.table.room.match, self.table.room.round

        def is_over(table: Table) -> bool:
            return table.phase not in ("playing", "entering") or (table.room.match, table.room.round) != playing

        while True:
            # Also before the first turn, since a seat may be resumed between its last placing and its finish.
            board = self.table.board
            if board and board.hand is None and not board.calls_left and not board.finished:
                self.finish()
            await self.until(lambda table: is_over(table) or (table.board and table.board.hand))
            if is_over(self.table) or self.table.board is None:
                return
            yield self.table.board
            await asyncio.sleep(0)  # A script that does not place must not starve the socket.

    async def leave(self) -> None:
        """Give up my seat, and close. My scores stay in the tally."""
        with suppress(Refused, Unreachable, TimeoutError):
            async with asyncio.timeout(DIAL_SECONDS):
                await self.ask(c.Leave())
        await self.close()

    async def close(self) -> None:
        """Hang up and keep my seat."""
        if self._resending:
            self._resending.cancel()
        await asyncio.sleep(0)  # A task that is cancelled before it has begun cleans nothing up.
        self._running.cancel()
        await asyncio.wait([self._running])
        if not self._running.cancelled():
            self._running.result()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def _open_call(self) -> int:
        return self.table.call.call if self.table.call else 0

    async def _ask_for_file(self, command: c.Export) -> m.File | m.FileTicket:
        answers: list[m.File | m.FileTicket | NumericaError] = []

        def hear(update: Update) -> None:
            if isinstance(update, LinkState):
                answers.append(Unreachable(update.message))
            elif isinstance(update, m.Error) and update.about == command.type:
                answers.append(Refused(update.code, update.message))
            elif isinstance(update, m.File | m.FileTicket) and _is_answer(update, command):
                answers.append(update)

        stop = self.listen(hear)
        try:
            await self.ask(command)
            await self.until(lambda _: answers)
        finally:
            stop()
        if isinstance(answers[0], NumericaError):
            raise answers[0]
        return answers[0]

    def _send(self, command: c.SeatCommand | c.Offered, answer: Answer | None) -> None:
        if self.link.status.state != "up":
            raise Unreachable(self.link.status.message)
        self.link.send(command)
        if not isinstance(command, c.Ping):
            self.link.send(c.Ping())
        self._answers.expect(command.type, answer)

    def _submit(self, sent: Sent) -> None:
        if self.link.status.state == "ended":
            raise Refused(self.link.status.reason, self.link.status.message)
        self.table.pending.add(sent)
        self.link.send(sent)
        self._changed.set()

    def _receive(self, update: Update) -> None:
        self._changed.set()
        if isinstance(update, LinkState):
            self._answers.give_up(update.message)
        else:
            self.table.apply(update)
            if self._absorb(update):
                return
        for listener in self._listeners:
            listener(update)

    def _absorb(self, message: m.Message) -> bool:
        """Do the connection's own part. True if that leaves nothing for the listeners."""
        match message:
            case m.Welcome():
                self._resend()
            case m.Pong() | m.Error(id=None):
                return self._answers.take(message)
            case m.Error(id=int() as refused_id) if message.code in RETRIED:
                if self._resending is None and self.table.pending.awaits(refused_id):
                    self._resending = asyncio.get_running_loop().call_later(RESEND_SECONDS, self._resend)
                return message.code == "out_of_order"
        return False

    def _resend(self) -> None:
        if self._resending:
            self._resending.cancel()
            self._resending = None
        for sent in self.table.pending.unacked:
            self.link.send(sent)
