"""A bot's file in a seat. It thinks in another process, so that nothing it does can hold up the connection."""

import asyncio
from contextlib import closing
from pathlib import Path

from numerica_client.cli.bots.reports import failure_lines, printout_lines
from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.process import Run
from numerica_client.cli.terminal import LONGEST_OWN_NAME, say, warn
from numerica_client.connection.connection import Connection, Update
from numerica_client.connection.dial import Refused
from numerica_client.connection.invite import Invite
from numerica_client.connection.link import LinkState
from numerica_protocol.board import Board, Move
from numerica_protocol.errors import NumericaError
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import DEFAULT_GAME, rules_of
from numerica_protocol.text import tidy
from numerica_protocol.wire.commands import Join
from numerica_protocol.wire.messages import BoardChanged, Tally
from numerica_server.strategy import bot_runner
from numerica_server.strategy.bot_file import BotFailed, BotFile, bot_pool, reporting_loss

PRINTED_A_CALL = 20


class _RoundBot:
    """The file as it is at the round's first call. Once it has failed, the leaflet's advice plays for it."""

    def __init__(self, name: str) -> None:
        self._name, self._pool = name, bot_pool(1)
        self._file: BotFile | None = None
        self._has_failed = False

    async def moves(self, board: Board) -> list[Move]:
        if not self._has_failed:
            try:
                return await self.ask(board)
            except NumericaError as error:
                _report(error)
                warn("The leaflet's advice plays the rest of this round. The file is read again for the next.")
                self._has_failed = True
        return leaflet_moves(board)

    async def ask(self, board: Board | None) -> list[Move]:
        file = self._file = self._file or BotFile.read(self._name)
        with reporting_loss(file, board.rules if board else rules_of(DEFAULT_GAME)):
            turn = await asyncio.wrap_future(self._pool.submit(bot_runner.take_turn, file, board, PRINTED_A_CALL))
        if turn.fault:
            raise BotFailed(file, turn.fault)
        for line in printout_lines(file, turn.printout):
            warn(line)
        return turn.moves

    def close(self) -> None:
        self._pool.close()


async def seat_bot(run: Run, invite: Invite, file: BotFile, name: str | None) -> None:
    """It plays every round and rematch, until the room closes or the command is stopped."""
    await _try_loading(file)
    name = name or _name_of(file)
    async with await Connection.open(invite, Join(room=invite.code, name=name, bot=True)) as seat:
        table = seat.table
        say(f"{table.me.name} has a seat in room {table.code}, and plays from the next round. Ctrl-C takes it out.")
        if table.me.kind != "bot":
            warn("This server is an older Numerica, and shows the bot as a person.")
        seat.listen(lambda update: _tell(seat, update))
        try:
            while True:
                await _play_round(seat, file.name)
        except Refused as ended:
            if ended.code != "closed":
                raise Failure(
                    str(ended), Exit.OTHER_PROTOCOL if ended.code == "bad_protocol" else Exit.SEAT_GONE
                ) from None
            run.farewell = str(ended)
        finally:
            if seat.link.status.state != "ended":
                await seat.leave()  # Or the table would wait for it.
                has_left = seat.link.status.reason == "left"
                run.farewell = f"{table.me.name} left the room." if has_left else "The room did not hear that it left."


def _name_of(file: BotFile) -> str:
    """It ends as those of the server's bots do, for the lists that show only names."""
    words = tidy(Path(file.name).stem.replace("_", " "))[:LONGEST_OWN_NAME].split()
    return " ".join(words if "bot" in map(str.lower, words[-1:]) else [*words, "bot"])


async def _try_loading(file: BotFile) -> None:
    with closing(_RoundBot(file.name)) as bot:
        try:
            await bot.ask(None)
        except BotFailed as failed:
            _report(failed)
            raise Failure("The bot took no seat.") from None


async def _play_round(seat: Connection, name: str) -> None:
    with closing(_RoundBot(name)) as bot:
        async for board in seat.turns():
            moves = await bot.moves(board)
            # The clock or the host may have moved the game on while it thought.
            for move in moves if seat.table.board == board else ():
                seat.play(move)


def _report(error: NumericaError) -> None:
    for line in failure_lines(error) if isinstance(error, BotFailed) else [str(error)]:
        warn(line)


def _tell(seat: Connection, update: Update) -> None:
    match update:
        case Tally(ended_early=False) if (row := seat.table.my_row) and row.tops is not None:
            standing = f"Total {row.total}, place {row.rank} of {update.players}."
            say(f"Round {update.round} of {update.rounds}: {row.name} scored {row.score}. {standing}")
        case BoardChanged(why="placed_for_you"):
            warn("The table did not wait, and a counter was placed for the bot.")
        case LinkState(state="up" | "down"):
            warn(update.message)
