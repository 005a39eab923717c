"""Playing a record again, and checking it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from numerica_protocol.board import Board
from numerica_protocol.deals import commitment, daily_deal, numbered_deal, set_fault
from numerica_protocol.errors import NumericaError, Refusal
from numerica_protocol.files.record import Record, RecordedBoard, RecordedRound, Step, read_steps
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import counted, printable


class BadRecord(NumericaError):
    """A file is not a record that can be read, or the record does not add up."""


class Turn(NamedTuple):
    """One call on one board."""

    before: Board
    """With the called number in hand."""
    steps: list[Step]
    after: Board


@dataclass
class Checked:
    rounds: int = 0
    sealed: int = 0
    """Rounds with a commitment."""
    scores: int = 0
    entered: int = 0
    """Scores with no moves."""
    moves: int = 0

    def add(self, played: RecordedRound) -> None:
        self.rounds += 1
        self.sealed += played.commitment is not None
        self.scores += len(played.boards)
        self.entered += sum(row.moves is None for row in played.boards)
        self.moves += sum(len(call.split()) for row in played.boards for call in row.moves or ())


def replay(rules: RuleSet, played: RecordedRound, row: RecordedBoard) -> list[Turn]:
    """A board call by call; empty for a row that the host entered. Raises BadRecord at an illegal move."""
    if row.moves is None:
        return []
    if len(row.moves) != len(played.order):
        raise BadRecord(f"There are moves for {counted(len(row.moves), 'call')}, and {len(played.order)} were made.")
    board, turns = Board.empty(rules), []
    for index, (number, moves) in enumerate(zip(played.order, row.moves, strict=True), 1):
        try:
            turns.append(_turn(board.holding(number), moves))
        except BadRecord as fault:
            raise BadRecord(f"At call {index}, {rules.with_article(number)}, {fault}") from None
        board = turns[-1].after
    return turns


def _turn(before: Board, moves: str) -> Turn:
    try:
        steps = read_steps(moves)
    except KeyError as error:
        raise BadRecord(f'"{printable(error.args[0])[:20]}" is not a move.') from None
    board = before
    for move, _ in steps:
        try:
            board = board.play(move)
        except Refusal as refusal:
            raise BadRecord(f"{move.source}-{move.target} is against the rules. {refusal}") from None
    if board.hand is not None:
        raise BadRecord("the counter was never placed.")
    return Turn(before, steps, board)


def verify(record: Record) -> None:
    """Raises BadRecord, naming the first thing that is wrong."""
    verify_rounds(record, record.rounds)


def verify_rounds(
    record: Record, rounds: Iterable[RecordedRound], after_board: Callable[[], None] = lambda: None
) -> Checked:
    """As `verify`, with rounds that come one at a time in place of the record's own."""
    names = {player.seat: player.name for player in record.players}
    if len(names) != len(record.players):
        raise BadRecord("Two players have the same seat.")
    checked = Checked()
    totals: Counter[int] = Counter()
    for number, played in enumerate(rounds, 1):
        if played.round != number:
            raise BadRecord(f"Round {played.round} stands where round {number} should.")
        _verify_round(record.rule_set, played, names, after_board)
        totals.update({row.seat: row.points for row in played.boards})
        checked.add(played)
    if not checked.rounds:
        raise BadRecord("The record has no rounds.")
    for player in record.players:
        if player.total != totals[player.seat]:
            raise BadRecord(
                f"{player.name} has a total of {player.total}, but the rounds add up to {totals[player.seat]}."
            )
    return checked


def _verify_round(
    rules: RuleSet, played: RecordedRound, names: dict[int, str], after_board: Callable[[], None]
) -> None:
    if fault := set_fault(rules, played.order) or _seal_fault(played) or _deal_fault(rules, played):
        raise BadRecord(f"Round {played.round}: {fault}")
    seen = set()
    for row in played.boards:
        if row.seat not in names:
            raise BadRecord(f"Round {played.round}: There is a board for seat {row.seat}, but no such player.")
        try:
            if row.seat in seen:
                raise BadRecord("There are two boards for this player.")
            _verify_board(rules, played, row)
        except (BadRecord, Refusal) as error:
            raise BadRecord(f"Round {played.round}, {names[row.seat]}: {error}") from None
        seen.add(row.seat)
        after_board()


def _seal_fault(played: RecordedRound) -> str | None:
    if played.commitment is None:
        return None if played.dealing == "box" else "The commitment is missing."
    if played.salt is None:
        return "The salt is missing."
    if commitment(played.salt, played.order) != played.commitment:
        return "The order and its salt do not give the commitment."
    return None


def _deal_fault(rules: RuleSet, played: RecordedRound) -> str | None:
    if played.dealing == "numbered":
        if played.deal is None:
            return "The number of the deal is missing."
        if played.order != numbered_deal(rules, played.deal):
            return f"The order is not that of deal {played.deal}."
    if played.dealing == "daily":
        if played.day is None:
            return "The day of the daily deal is missing."
        if played.order != daily_deal(rules, played.day, played.round):
            return f"The order is not that of the daily deal of {played.day}."
    return None


def _verify_board(rules: RuleSet, played: RecordedRound, row: RecordedBoard) -> None:
    if turns := replay(rules, played, row):
        board = turns[-1].after
        if lifts := board.lifts():
            raise BadRecord(f"The board was not played out: {lifts[0].source}-{lifts[0].target} is still open.")
        if row.tops not in (None, board.tops):
            raise BadRecord("The top numbers are not those that the moves give.")
    elif row.tops is not None:
        board = Board.with_tops(rules, row.tops)
    else:
        raise BadRecord("There are neither moves nor top numbers.")
    if board.score != row.score:
        raise BadRecord(f"The score is given as {row.score}, but the stacks hold {board.score}.")
    if not row.counted and not rules.is_most(row.placed_for):
        raise BadRecord(f"The board is not counted, but only {row.placed_for} of its counters were placed for them.")
    if not 0 <= row.hints <= rules.calls:
        raise BadRecord(f"Hints cannot have been taken on {row.hints} calls.")
