"""What one player was promised, kept apart from the client library's own bookkeeping."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from numerica_protocol.board import Move
from numerica_protocol.files.record import Record, read_steps
from numerica_protocol.wire import messages as m

UNDO: Final = None


class Ledger:
    """For matches of one round, in which nothing is placed for anybody."""

    def __init__(self, room: str, seat: int, counts: Counter[str], faults: list[str]) -> None:
        self._room, self._seat, self._counts, self._faults = room, seat, counts, faults
        self._unanswered: dict[int, tuple[int, Move | None]] = {}
        self._moves: defaultdict[int, list[Move]] = defaultdict(list)
        self._calls: defaultdict[int, list[int]] = defaultdict(list)
        self._match = self._last_id = 0

    def sent(self, command_id: int, move: Move | None) -> None:
        self._unanswered[command_id] = self._match, move

    def hear(self, message: object) -> None:
        match message:
            case m.RoomState():
                self._match = message.match
            case m.Call():
                self._calls[self._match].append(message.number)
            case m.Ack() if message.id in self._unanswered:
                self._accept(message.id, "acked")
            case m.Error(id=int() as first) if message.code not in ("unavailable", "out_of_order"):
                for refused in [each for each in self._unanswered if each >= first]:
                    del self._unanswered[refused]
                    self._counts["refused"] += 1
            case m.Welcome():
                self._welcomed(message)

    def audit(self, records: dict[int, Record]) -> None:
        """Hold everything that was accepted or heard against the server's record of each match."""
        if self._unanswered:
            self._fault(f"commands {list(self._unanswered)} were never answered")
        for match in sorted({*records, *self._moves, *self._calls}):
            for difference in self._differences(match, records.get(match)):
                self._fault(f"match {match}: {difference}")

    def _differences(self, match: int, record: Record | None) -> Iterator[str]:
        if record is None:
            yield "the server has no record of it"
            return
        (played,) = record.rounds
        if played.order != self._calls[match]:
            yield "the recorded calls are not those that were heard"
        calls = [call for board in played.boards if board.seat == self._seat for call in board.moves or ()]
        recorded = [step for call in calls for step in read_steps(call)]
        self._counts["audited"] += len(recorded)
        if recorded != [(move, False) for move in self._moves[match]]:
            yield f"the {len(recorded)} recorded moves are not the {len(self._moves[match])} that were accepted"

    def _welcomed(self, welcome: m.Welcome) -> None:
        self._counts["resumes"] += 1
        if welcome.last_id < self._last_id:
            self._fault(f"command {self._last_id} was accepted, and the server now has only {welcome.last_id}")
        self._match = welcome.view.room.match
        heard = self._calls[self._match] if self._match else []
        if welcome.view.calls[: len(heard)] != heard:
            self._fault("a call that was heard is gone")
        heard[:] = welcome.view.calls
        for stored in [each for each in self._unanswered if each <= welcome.last_id]:
            self._accept(stored, "stored unacked")
        self._counts["resent"] += len(self._unanswered)

    def _accept(self, command_id: int, how: str) -> None:
        match, move = self._unanswered.pop(command_id)
        self._last_id = command_id
        self._counts[how] += 1
        if move is UNDO:
            del self._moves[match][-1:]
        else:
            self._moves[match].append(move)

    def _fault(self, text: str) -> None:
        self._faults.append(f"room {self._room}, seat {self._seat}: {text}")
