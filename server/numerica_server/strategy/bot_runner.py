"""The jobs that run a bot's file in a worker, and turn whatever goes wrong into a fault with its place."""

import io
import random
import reprlib
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from numerica_protocol.board import SOURCES, TARGETS, Board, Move
from numerica_protocol.deals import numbered_deal
from numerica_protocol.errors import Refusal
from numerica_protocol.lifting import play_out
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.bot_file import BotFile, Fault, Printed, Printout, Where
from numerica_server.strategy.worker import begin_step

MODULE = "numerica_bot"
LONGEST_TEXT = 300
LAST_PRINTED = 10
EXAMPLE = 'such as [Move("hand", "c1")]'


class Played(NamedTuple):
    scores: list[int]
    cpu_seconds: float
    printout: Printout
    fault: Fault | None


class Turn(NamedTuple):
    moves: list[Move]
    printout: Printout
    fault: Fault | None


class _BadAnswer(Exception):
    pass


class _Failed(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class _Output(io.TextIOBase):
    """In place of the bot's stdout and stderr."""

    def __init__(self, most: int, where: Callable[[], Where]) -> None:
        self.printout, self._where = Printout(most), where
        self.latest: deque[str] = deque(maxlen=LAST_PRINTED)
        self._begun = ""

    def write(self, text: str) -> int:
        *lines, begun = (self._begun + text).split("\n")
        self._begun = begun[:LONGEST_TEXT]
        for line in lines:
            self.latest.append(line[:LONGEST_TEXT])
            self.printout.count += 1
            if len(self.printout.lines) < self.printout.most:
                self.printout.lines.append(Printed(self._where(), line[:LONGEST_TEXT]))
        return len(text)

    def end_line(self) -> None:
        if self._begun:
            self.write("\n")


class _Bot:
    def __init__(self, file: BotFile, most_printed: int) -> None:
        self._file, self._where = file, Where(None, None)
        self._frame: FrameType | None = None
        self.output = _Output(most_printed, lambda: self._at(traceback.walk_stack(sys._getframe())))
        if (folder := str(Path(file.path).parent)) not in sys.path:
            sys.path.insert(0, folder)  # As for a script, so that it can import the files beside it.

    def load(self, deal: int | None) -> None:
        """Afresh for each round, so that no score depends on which rounds the same worker played before."""
        random.seed(None if deal is None else f"bot {deal}")
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__ = self._file.path
        with self._running(Where(deal, None)):
            exec(_compiled(self._file), vars(module))
            if not callable(play := vars(module).get("play")):
                raise _BadAnswer("It has no function called play. Begin one with: def play(board):")
        self._play: Callable[[Board], object] = play

    def turn(self, board: Board) -> list[Move]:
        """A bot that has only lifted is asked again."""
        moves: list[Move] = []
        while board.hand:
            made = self._answer(board)
            moves, board = moves + made, board.play_all(made)
        return moves

    def _answer(self, board: Board) -> list[Move]:
        moves: list[Move] = []
        with self._running(Where(self._where.deal, board)):
            for move in _moves_in(self._ask(board)):
                try:
                    board = board.play(move)
                except Refusal as refusal:
                    after = f", after {', '.join(map(_spelled, moves))}" if moves else ""
                    raise _BadAnswer(f"It made the illegal move {_spelled(move)}{after}. {refusal}") from None
                moves.append(move)
            if not moves:
                raise _BadAnswer(f"It returned no move, and must place the {board.hand} in its hand.")
        return moves

    def _ask(self, board: Board) -> object:
        def keep_frame(frame: FrameType, event: str, _: object) -> None:
            """A frame that has ended still knows its last line, which is that of a bad answer."""
            if event == "call" and frame.f_code.co_filename == self._file.path:
                self._frame = frame
                sys.setprofile(None)

        sys.setprofile(keep_frame)
        return self._play(board)

    @contextmanager
    def _running(self, where: Where) -> Iterator[None]:
        self._where, self._frame = where, None
        self.output.latest.clear()
        begin_step((where.deal, where.board and where.board[1:]))
        try:
            with redirect_stdout(self.output), redirect_stderr(self.output):
                yield
        except BaseException as error:
            self.output.end_line()
            raise _Failed(self._fault(error)) from None
        finally:
            sys.setprofile(None)
        self.output.end_line()

    def _fault(self, error: BaseException) -> Fault:
        where = self._at(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, _BadAnswer):
            where, what = where._replace(line=self._frame.f_lineno if self._frame else None), str(error)
        elif isinstance(error, SystemExit):
            what = "It called exit(). It should return its moves instead."
        elif isinstance(error, SyntaxError) and error.filename == self._file.path:
            advice = " Save the file as UTF-8." * ("utf-8" in error.msg.lower())
            where, what = where._replace(line=error.lineno or None), f"Python cannot read it: {error.msg}.{advice}"
        elif isinstance(error, TypeError) and where.board and where.line is None:
            what = f"Its function cannot be called as play(board): {error}."
        else:
            what = f"It raised {type(error).__name__}{': ' if str(error) else ''}{str(error)[:LONGEST_TEXT]}"
            what += _advice_on(error)
        return Fault(where, what, tuple(self.output.latest))

    def _at(self, frames: Iterable[tuple[FrameType, int]]) -> Where:
        own = (line for frame, line in frames if frame.f_code.co_filename == self._file.path)
        return self._where._replace(line=next(own, None))


def _advice_on(error: BaseException) -> str:
    """For the mistakes that Python's own words do not lead a beginner out of."""
    if isinstance(error, NameError) and error.name in ("Move", "Board"):
        return f". Begin the file with: from numerica_client import {error.name}"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return ". A bot has no keyboard, and so cannot use input()."
    return ""


@lru_cache(maxsize=1)
def _compiled(file: BotFile) -> CodeType:
    return compile(file.source, file.path, "exec", dont_inherit=True)


def _moves_in(answer: Any) -> Iterator[Move]:
    """One move will do for a list of one, and a pair of strings for a move."""
    if _is_pair(answer) and isinstance(answer[0], str):
        answer = [answer]
    if not isinstance(answer, Iterable) or isinstance(answer, str | bytes | Mapping | Set | Board):
        shown = "a board" if isinstance(answer, Board) else reprlib.repr(answer)
        raise _BadAnswer(f"It returned {shown}, and should return a list of moves, {EXAMPLE}.")
    for move in answer:
        if not (_is_pair(move) and move[0] in SOURCES and move[1] in TARGETS):
            shown = _spelled(move) if isinstance(move, Move) else reprlib.repr(move)
            raise _BadAnswer(
                f'It returned {shown} as a move. A move goes from "hand" or "c1" to "c4", '
                'to a column "c1" to "c4" or a stack "s1" to "s4".'
            )
        yield Move(SOURCES[SOURCES.index(move[0])], TARGETS[TARGETS.index(move[1])])


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def _spelled(move: Move) -> str:
    return f"Move({reprlib.repr(move.source)}, {reprlib.repr(move.target)})"


def play_deals(file: BotFile, rules: RuleSet, most_printed: int, deals: range) -> Played:
    """It stops at the first fault. After the last call, the lifts that are left are made for the bot, as in a room."""
    bot, scores, seconds = _Bot(file, most_printed), [], 0.0
    try:
        for deal in deals:
            bot.load(deal)
            board, order, began = Board.empty(rules), numbered_deal(rules, deal), time.process_time()
            for number in order:
                board = board.holding(number)
                board = board.play_all(bot.turn(board))
            seconds += time.process_time() - began
            scores.append(board.play_all(play_out(board)).score)
    except _Failed as failed:
        return Played(scores, seconds, bot.output.printout, failed.fault)
    return Played(scores, seconds, bot.output.printout, None)


_seated: dict[BotFile, _Bot] = {}


def take_turn(file: BotFile, board: Board | None, most_printed: int) -> Turn:
    """For a worker that serves one round in a room. With no board, the file is only loaded."""
    is_new = file not in _seated
    bot = _seated[file] = _Bot(file, most_printed) if is_new else _seated[file]
    printout = bot.output.printout = Printout(most_printed)
    try:
        if is_new:
            bot.load(None)
        return Turn(bot.turn(board) if board else [], printout, None)
    except _Failed as failed:
        return Turn([], printout, failed.fault)
