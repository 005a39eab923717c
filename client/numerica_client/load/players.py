"""Scripted players, and the tables at which they sit."""

import asyncio
import random
from functools import lru_cache
from time import perf_counter

from websockets.frames import Frame

from numerica_client.load.plan import Figures, LoadFailed, Plan
from numerica_client.load.planned_moves import Script, script
from numerica_client.load.sockets import ClientSocket, Inbox
from numerica_client.load.wire_format import Message, WireFormat
from numerica_protocol.board import Move
from numerica_protocol.deals import commitment
from numerica_protocol.text import printable

STYLES = 16
IDS_A_CALL = 100


class Shared:
    """What all the tables of a test share."""

    def __init__(self, wire_format: WireFormat, plan: Plan, inbox: Inbox) -> None:
        self.wire_format, self.plan, self.inbox = wire_format, plan, inbox
        self.figures = Figures()
        self.in_time = True
        self.steps = 0
        """Seats taken, calls heard and sockets closed: how far the test has come."""
        self.move_frame = lru_cache(maxsize=2**16)(self._move_frame)

    def frame(self, data: bytes) -> bytes:
        return Frame(self.wire_format.opcode, data).serialize(mask=True)

    def _move_frame(self, call: int, step: int, move: Move) -> bytes:
        message = {"type": "move", "id": call * IDS_A_CALL + step, "call": call, "from": move.source, "to": move.target}
        return self.frame(self.wire_format.write(message))


class Table:
    def __init__(self, shared: Shared, first_deal: int) -> None:
        self.shared, self.deal = shared, first_deal
        self.players = [Player(self, number) for number in range(shared.plan.players)]
        self.code = ""
        self.moved_at = 0.0
        self._answered_at = self._heard_at = 0.0
        self._heard = self._tallied = 0
        self._round_over = asyncio.Event()

    async def play(self) -> None:
        for _ in range(self.shared.plan.rounds):
            self._round_over.clear()
            self._tallied = 0
            self.players[0].say({"type": "start"})
            await self._round_over.wait()
            self.deal += 1
            if not self.shared.in_time:
                return

    def heard_call(self, index: int, at: float) -> None:
        if not self._heard:
            self._answered_at = self.moved_at
        self._heard, self._heard_at = (self._heard + 1) % len(self.players), max(self._heard_at, at)
        if not self._heard and index > 1 and self.shared.in_time:
            self.shared.figures.calls.append(self._heard_at - self._answered_at)

    def heard_tally(self) -> None:
        self.shared.figures.tallies += 1
        self._tallied += 1
        if self._tallied == len(self.players):
            self._round_over.set()


class Player:
    """Sends one move at a time, and the next when that has been acked."""

    _script: Script

    def __init__(self, table: Table, number: int) -> None:
        self._table, self._shared = table, table.shared
        self._name, self._style = f"Load {number + 1}", number % STYLES
        self._socket: ClientSocket | None = None
        self._seated, self._gone = asyncio.Event(), asyncio.Event()
        self._is_leaving = False
        self._seat = self._call = self._index = self._step = 0
        self._commitment = ""
        self._moves: list[Move] = []
        self._sent_at = 0.0

    async def join(self) -> None:
        shared, table = self._shared, self._table
        hello: Message = {"type": "join", "room": table.code}
        if not table.code:
            hello = {"type": "create", "settings": {"deal": table.deal, "beat": 0}}
        url, first = await shared.wire_format.open_request(hello | {"name": self._name})
        client = ClientSocket(url, shared.frame(first), self, shared.inbox)
        await client.open()
        self._socket = client
        await self._seated.wait()
        shared.steps += 1

    async def leave(self) -> None:
        self._is_leaving = True
        self.say({"type": "leave"})
        await self._gone.wait()
        self._shared.steps += 1

    def drop(self) -> None:
        """Without waiting, but with a goodbye: the server keeps a room for ever while its match is unfinished."""
        self._is_leaving = True
        self.say({"type": "leave"})
        if self._socket:
            self._socket.close()
        self._socket = None

    def say(self, message: Message) -> None:
        if self._socket:
            self._socket.send(self._shared.frame(self._shared.wire_format.write(message)))

    def hear(self, data: bytes, at: float) -> None:
        for message in self._shared.wire_format.read(data):
            match message["type"]:
                case "ack":
                    self._acked(message["id"], at)
                case "call":
                    self._called(message, at)
                case "round":
                    self._script, self._index = script(self._table.deal, self._style), 0
                    self._commitment = message["commitment"]
                case "tally":
                    self._check_tally(message)
                case "welcome":
                    self._table.code, self._seat = message["room"], message["seat"]
                    self._seated.set()
                case "error" | "bye" if not self._is_leaving:
                    raise LoadFailed(f"The server said to {self._name}: {printable(str(message['message']))}")

    def hung_up(self) -> None:
        self._gone.set()
        if not self._is_leaving:
            raise LoadFailed(f"The server hung up on {self._name}. It may have stopped, or run out of open files.")

    def _called(self, call: Message, at: float) -> None:
        if self._step < len(self._moves) or call["number"] != self._script.order[self._index]:
            raise self._wrong(f"call {self._index + 1}")
        self._call, self._moves, self._step = call["call"], self._script.moves[self._index], 0
        self._index += 1
        self._shared.steps += 1
        self._table.heard_call(self._index, at)
        self._think()

    def _acked(self, move_id: int, at: float) -> None:
        if move_id != self._call * IDS_A_CALL + self._step:
            raise self._wrong("an ack")
        if self._shared.in_time:
            self._shared.figures.acks.append(at - self._sent_at)
        self._step += 1
        if self._step < len(self._moves):
            self._think()

    def _think(self) -> None:
        shared = self._shared
        if shared.plan.think and shared.in_time:
            asyncio.get_running_loop().call_later(random.uniform(0, 2 * shared.plan.think), self._move)
        else:
            self._move()

    def _move(self) -> None:
        if self._socket:
            frame = self._shared.move_frame(self._call, self._step, self._moves[self._step])
            self._sent_at = self._table.moved_at = perf_counter()
            self._socket.send(frame)

    def _check_tally(self, tally: Message) -> None:
        order = self._script.order
        if [row["score"] for row in tally["scores"] if row["seat"] == self._seat] != [self._script.score]:
            raise self._wrong("the score in the tally")
        if self._index != len(order) or tally["order"] != order or commitment(tally["salt"], order) != self._commitment:
            raise self._wrong("the order in the tally")
        self._table.heard_tally()

    def _wrong(self, what: str) -> LoadFailed:
        return LoadFailed(f"The server got {what} wrong for {self._name} in room {printable(str(self._table.code))}.")
