"""Rooms that play match after match through the client library, whatever happens to their server."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

from benchmarks.soak.ledger import UNDO, Ledger
from numerica_client.connection.connection import Connection, Update, new_token
from numerica_client.connection.dial import Refused, Unreachable
from numerica_client.connection.invite import Invite
from numerica_client.table.table import Table
from numerica_protocol.board import Board, Move
from numerica_protocol.files.record import Record
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.settings import Settings

NAMES = ("Ada", "Bo", "Cy")
LONGEST_THOUGHT, BEAT = 0.4, 0.02
SECOND_THOUGHTS = 0.15
"""The share of counters that are first placed, and undone without waiting for the ack."""


class Room:
    def __init__(self, connections: list[Connection], keys: list[str], counts: Counter[str], faults: list[str]) -> None:
        self.code, self.keys = connections[0].table.code, keys
        self.records: dict[int, Record] = {}
        self.is_last_match = False
        self.has_played = asyncio.Event()
        """Set by every ack."""
        self.has_moved = asyncio.Event()
        self.is_ending = asyncio.Event()
        """Set by the last move of a round, which is tallied a beat later."""
        self.is_over = asyncio.Event()
        self.players = [
            Player(self, each, Ledger(self.code, each.table.me.seat, counts, faults)) for each in connections
        ]

    @classmethod
    async def open(cls, number: int, urls: list[str], counts: Counter[str], faults: list[str]) -> "Room":
        """The rooms take turns at both games and two ways of calling, and their players at the servers."""
        game, calling = ("numerica", "calculation")[number % 2], ("auto", "leader")[number // 2 % 2]
        servers = [urls[(number + seat) % len(urls)] for seat in range(len(NAMES))]
        keys = [new_token() for _ in NAMES]
        settings = Settings.model_validate({"game": game, "calling": calling, "beat": BEAT, "wait": 3600})
        create = c.Create(name=NAMES[0], player=keys[0], settings=settings)
        host = await Connection.open(Invite.read_server(servers[0]), create)
        guests = [
            await Connection.open(Invite.read_server(url), c.Join(room=host.table.code, name=name, player=key))
            for url, name, key in zip(servers[1:], NAMES[1:], keys[1:], strict=True)
        ]
        return cls([host, *guests], keys, counts, faults)

    async def next_move(self) -> None:
        self.has_moved.clear()
        await self.has_moved.wait()

    async def finish(self) -> None:
        self.is_last_match = True
        await self.is_over.wait()
        for player in self.players:
            await player.connection.until(lambda table: table.phase == "over" and not table.pending.unacked)
            player.ledger.audit(self.records)


class Player:
    def __init__(self, room: Room, connection: Connection, ledger: Ledger) -> None:
        self.connection, self.ledger, self._room = connection, ledger, room
        connection.listen(self._hear)

    async def play(self) -> None:
        """Goes on moving while the link is down, as a person would. Raises Refused if the seat is lost."""
        while not self._room.is_over.is_set():
            await self.connection.until(self._has_a_turn)
            await asyncio.sleep(0 if self._room.is_last_match else random.uniform(0, LONGEST_THOUGHT))
            with suppress(Refused, Unreachable):
                await self._take_turn(self.connection.table)

    def _has_a_turn(self, table: Table) -> bool:
        is_up = self.connection.link.status.state == "up"
        return _can_move(table.board) or (
            is_up and (table.can_draw or table.offer("start", "next_round", "rematch") is not None)
        )

    async def _take_turn(self, table: Table) -> None:
        if table.board and _can_move(table.board):
            self._move(table.board)
        elif table.can_draw:
            await self.connection.draw()
        elif table.offer("start", "next_round", "rematch"):
            if table.phase == "over" and table.room.match not in self._room.records:
                await self.connection.ask(c.Export(format="record"))
            elif table.phase == "over" and self._room.is_last_match:
                self._room.is_over.set()
            else:
                await self.connection.start()

    def _move(self, board: Board) -> None:
        moves: list[Move | None] = [*leaflet_moves(board)]
        if random.random() < SECOND_THOUGHTS:
            moves = [random.choice(board.legal_moves()), UNDO, *moves]
        for move in moves:
            if move is UNDO:
                self.connection.undo()
            else:
                self.connection.play(move)
            self.ledger.sent(self.connection.table.pending.unacked[-1].id, move)
        self._room.has_moved.set()
        boards = [player.connection.table.board for player in self._room.players]
        if all(each and each.finished for each in boards):
            self._room.is_ending.set()

    def _hear(self, update: Update) -> None:
        self.ledger.hear(update)
        if isinstance(update, m.Ack):
            self._room.has_played.set()
        elif isinstance(update, m.File):
            self._room.records[self.connection.table.room.match] = Record.model_validate_json(update.text)


def _can_move(board: Board | None) -> bool:
    return board is not None and (board.hand is not None or not (board.calls_left or board.finished))
