"""Somebody who plays through the client library, whatever happens to their server."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress

from benchmarks.soak.ledger import UNDO, Ledger
from benchmarks.soak.run import Run
from numerica_client.connection.connection import Connection, Update
from numerica_client.connection.dial import Refused, Unreachable
from numerica_client.table.table import Table
from numerica_protocol.board import Board, Move
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire import messages as m

SECOND_THOUGHTS = 0.15
"""The share of counters that are first placed, and undone without waiting for the ack."""


class Player:
    def __init__(self, run: Run, connection: Connection, ledger: Ledger, has_played: asyncio.Event) -> None:
        """Every ack sets `has_played`."""
        self.connection, self.ledger, self._run, self._has_played = connection, ledger, run, has_played
        self.company = [self]
        ledger.seated(connection.table.room, connection.table.calls)
        connection.listen(self._hear)

    async def play(self, is_done: Callable[[Table], bool]) -> None:
        """Until that is so and all is acked. Raises Refused if the seat is lost.

        It goes on moving while the link is down, as a person would, and it begins every round but a match's first.
        """
        connection, run = self.connection, self._run
        while True:
            await connection.until(lambda table: not table.pending.unacked if is_done(table) else self._can_act(table))
            if is_done(connection.table):
                return
            await asyncio.sleep(0 if run.is_ending else random.uniform(0, run.longest_thought))
            with suppress(Refused, Unreachable):
                await self._act(connection.table)

    async def start(self) -> None:
        """Begin a match, once everybody is there."""
        connection, before = self.connection, self.connection.table.room.match
        while True:
            await connection.until(lambda table: table.room.match > before or self._can_start("start", "rematch"))
            if connection.table.room.match > before:
                return
            with suppress(Refused, Unreachable):
                await connection.start()
            await asyncio.sleep(0)

    def _can_start(self, *actions: str) -> bool:
        table = self.connection.table
        return self._is_up and table.offer(*actions) is not None and all(row.connected for row in table.seats.seats)

    @property
    def _is_up(self) -> bool:
        return self.connection.link.status.state == "up"

    def _can_act(self, table: Table) -> bool:
        if self.connection.link.status.state == "ended":
            return False
        return _can_move(table.board) or (self._is_up and table.can_draw) or self._can_start("next_round")

    async def _act(self, table: Table) -> None:
        if table.board and _can_move(table.board):
            self._move(table.board)
        elif table.can_draw:
            await self.connection.draw()
        elif self._can_start("next_round"):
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
        if self._is_up:
            self._run.move_sent.set()
            if all((each := player.connection.table.board) and each.finished for player in self.company):
                self._run.round_played.set()

    def _hear(self, update: Update) -> None:
        self.ledger.hear(update)
        if isinstance(update, m.Ack):
            self._has_played.set()


def _can_move(board: Board | None) -> bool:
    return board is not None and (board.hand is not None or not (board.calls_left or board.finished))
