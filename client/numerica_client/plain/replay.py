"""A record in lines: all of it for a pipe, or a call at a time for somebody at a terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from numerica_client.plain.console import Console
from numerica_client.plain.find_seat import seat_number
from numerica_client.plain.text.board import board_lines, call_line
from numerica_client.wording import moves_in_words
from numerica_protocol.board import Board
from numerica_protocol.files.record import Record, RecordedBoard, RecordedRound
from numerica_protocol.files.verify import Turn, replay
from numerica_protocol.ranking import ranked
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import counted, name_key

KEYS = (
    "Enter: the next call. p: the one before. A number: that call. b: the board. n: the next board. "
    "look NAME: that player's next board. q: quit."
)


class Played(NamedTuple):
    """One player's round."""

    rules: RuleSet
    round: RecordedRound
    row: RecordedBoard
    name: str

    def turns(self) -> list[Turn]:
        return replay(self.rules, self.round, self.row)

    @property
    def heading(self) -> str:
        tops = self.row.tops if self.row.moves is None else None
        stacks = tops and " + ".join(map(str, Board.with_tops(self.rules, tops).stacks))
        entered = f", entered by the host as {stacks}" if stacks else ""
        uncounted = "" if self.row.counted else ", not counted"
        return f"Round {self.round.round}, {self.name}: {self.row.score}{entered}{uncounted}."


def print_replay(record: Record, console: Console, number: int | None = None) -> None:
    """Of that round, or of all."""
    for line in _whole_replay(record, number):
        console.say(line)
        if console.unheard.is_set():
            return


async def step_through(record: Record, console: Console, number: int | None = None) -> None:
    boards = _boards(record, number)
    console.say(*_summary(record), KEYS)
    place: int | None = 0
    while place is not None and place < len(boards):
        place = await _step_through_board(boards, place, console)


async def _step_through_board(boards: list[Played], place: int, console: Console) -> int | None:
    """Returns the place of the board to go on with, or None to quit."""
    played, index = boards[place], 0
    turns = played.turns()
    console.say(played.heading)
    while (line := await console.read()) is not None and (typed := line.strip().lower()) not in ("q", "quit"):
        wanted = {"": index + 1, "p": max(1, index - 1)}.get(typed, seat_number(typed))
        if typed == "n" or (not typed and index == len(turns)):
            return place + 1
        if wanted is not None and 1 <= wanted <= len(turns):
            index = wanted
            console.say(_turn_line(index, turns[index - 1]))
        elif typed == "b":
            console.say(*board_lines(turns[index - 1].after if index else Board.empty(played.rules)))
        elif typed.startswith("look "):
            if (found := _next_board_of(typed.removeprefix("look "), boards, place)) is not None:
                return found
            console.say("Nobody of that name has a board in this record.")
        else:
            console.say(KEYS)
    return None


def _next_board_of(name: str, boards: list[Played], place: int) -> int | None:
    onwards = [*range(place + 1, len(boards)), *range(place + 1)]
    key = name_key(name)
    whole = (other for other in onwards if name_key(boards[other].name) == key)
    begun = (other for other in onwards if name_key(boards[other].name).startswith(key))
    return next(whole, next(begun, None))


def _whole_replay(record: Record, number: int | None) -> Iterator[str]:
    yield from _summary(record)
    for played in _boards(record, number):
        yield ""
        yield played.heading
        for index, turn in enumerate(played.turns(), 1):
            yield _turn_line(index, turn)
            yield f"  {' '.join(board_lines(turn.after))}"


def _boards(record: Record, number: int | None) -> list[Played]:
    rules, names = record.rule_set, {player.seat: player.name for player in record.players}
    rounds = [played for played in record.rounds if number in (None, played.round)]
    return [Played(rules, played, row, names[row.seat]) for played in rounds for row in played.boards]


def _summary(record: Record) -> list[str]:
    title = f"{record.rule_set.title}, {record.day}, room {record.room}, {counted(len(record.rounds), 'round')}."
    rows = ranked(record.players, lambda player: player.total)
    return [title, *(f"{rank}. {player.name}: {player.total}" for rank, player in rows)]


def _turn_line(index: int, turn: Turn) -> str:
    board, moves = turn.before, [move for move, _ in turn.steps]
    made_for = [move for move, was_made in turn.steps if was_made]
    mark = " (played out)" if all(move.is_lift for move in made_for) else " (placed for them)"
    called = call_line(board.rules, index, board.hand or 0)
    return f"{called}. {moves_in_words(board, moves)}{mark if made_for else ''}."
