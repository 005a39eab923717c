"""What one player was promised, kept apart from the client library's own bookkeeping."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

from benchmarks.soak.run import Run
from numerica_protocol.board import STACKS, Board, Move
from numerica_protocol.files.record import Record, RecordedRound, read_steps
from numerica_protocol.wire import messages as m

UNDO: Final = None

RoundId = tuple[int, int]
"""A match, and a round of it."""


class Ledger:
    """For matches in which nothing is placed for anybody."""

    def __init__(self, room: str, seat: int, run: Run) -> None:
        self.room, self.seat, self._run = room, seat, run
        self.stacked = [0]
        """How many counters the accepted moves had stacked in all rounds: at first, and after each command."""
        self._unanswered: dict[int, tuple[RoundId, Move | None]] = {}
        self._moves: defaultdict[RoundId, list[Move]] = defaultdict(list)
        self._calls: defaultdict[RoundId, list[int]] = defaultdict(list)
        self._round, self._last_id = (0, 0), 0

    def sent(self, command_id: int, move: Move | None) -> None:
        self._unanswered[command_id] = self._round, move

    def hear(self, message: object) -> None:
        match message:
            case m.RoomState():
                self._round = message.match, message.round
            case m.Call():
                self._calls[self._round].append(message.number)
            case m.Ack() if message.id in self._unanswered:
                self._accept(message.id, "acked")
            case m.Error(id=int() as first) if message.code not in ("unavailable", "out_of_order"):
                for refused in [each for each in self._unanswered if each >= first]:
                    del self._unanswered[refused]
                    self._run.counts["refused"] += 1
            case m.Welcome():
                self._welcomed(message)

    def seated(self, room: m.RoomState, calls: list[int]) -> None:
        if (room.match, room.round) < self._round:
            self.fault(f"match {self._round[0]} had reached round {self._round[1]}, which is gone")
        self._round = room.match, room.round
        heard = self._calls[self._round] if room.round else []
        if calls[: len(heard)] != heard:
            self.fault("a call that was heard is gone")
        heard[:] = calls

    def may_have_stacked(self, since: int = -1) -> set[int]:
        """What the server may have had at any time from that item of `stacked` on. It may have more than it acked."""
        possible, total = set(self.stacked[since:]), self.stacked[-1]
        moves = {played: list(self._moves[played]) for played, _ in self._unanswered.values()}
        for played, move in self._unanswered.values():
            total += _make(moves[played], move)
            possible.add(total)
        return possible

    def audit(self, records: dict[int, Record]) -> None:
        """Hold everything that was accepted or heard against the server's record of each match."""
        if self._unanswered:
            self.fault(f"commands {list(self._unanswered)} were never answered")
        recorded = {(match, each.round): each for match, record in records.items() for each in record.rounds}
        for played in sorted({*recorded, *self._moves, *self._calls}):
            if played not in recorded:
                self.fault(f"match {played[0]}, round {played[1]}: the server has no record of it")
                continue
            begun_with = Board.empty(records[played[0]].rule_set).score
            for difference in self._differences(played, recorded[played], begun_with):
                self.fault(f"match {played[0]}, round {played[1]}: {difference}")

    def fault(self, text: str) -> None:
        self._run.faults.append(f"room {self.room}, seat {self.seat}: {text}")

    def _differences(self, played: RoundId, recorded: RecordedRound, begun_with: int) -> Iterator[str]:
        if recorded.order != self._calls[played]:
            yield "the recorded calls are not those that were heard"
        mine, moves = [board for board in recorded.boards if board.seat == self.seat], self._moves[played]
        steps = [step for board in mine for call in board.moves or () for step in read_steps(call)]
        self._run.counts["audited"] += len(steps)
        if steps != [(move, False) for move in moves]:
            yield f"the {len(steps)} recorded moves are not the {len(moves)} that were accepted"
        elif [board.score for board in mine] != [begun_with + _stacked(moves)]:
            yield "the recorded score is not that of the accepted moves"

    def _welcomed(self, welcome: m.Welcome) -> None:
        self._run.counts["resumes"] += 1
        if welcome.last_id < self._last_id:
            self.fault(f"command {self._last_id} was accepted, and the server now has only {welcome.last_id}")
        self.seated(welcome.view.room, welcome.view.calls)
        for stored in [each for each in self._unanswered if each <= welcome.last_id]:
            self._accept(stored, "stored unacked")
        self._run.counts["resent"] += len(self._unanswered)

    def _accept(self, command_id: int, how: str) -> None:
        played, move = self._unanswered.pop(command_id)
        self._last_id = command_id
        self._run.counts[how] += 1
        self.stacked.append(self.stacked[-1] + _make(self._moves[played], move))


def _make(moves: list[Move], move: Move | None) -> int:
    """Returns the change in the score."""
    if move is UNDO:
        return -_stacked([moves.pop()] if moves else [])
    moves.append(move)
    return _stacked([move])


def _stacked(moves: Sequence[Move]) -> int:
    return sum(move.target in STACKS for move in moves)
