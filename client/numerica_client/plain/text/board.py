"""A board, read aloud."""

from collections import Counter
from collections.abc import Iterable

from numerica_protocol.board import COLUMNS, STACKS, Board
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import counted, listed


def numbers(rules: RuleSet, counters: Iterable[int]) -> str:
    # With commas, or a screen reader runs the numbers together.
    return ", ".join(map(rules.label, counters))


def call_line(rules: RuleSet, index: int, number: int) -> str:
    return f"Call {index} of {rules.calls}: {rules.label(number)}"


def column_line(board: Board, column: int) -> str:
    return f"Column {column + 1}: {numbers(board.rules, board.columns[column]) or 'empty'}."


def column_lines(board: Board) -> list[str]:
    return [column_line(board, column) for column in range(len(COLUMNS))]


def wants_line(board: Board) -> str:
    wanted = (board.wanted(stack) for stack in range(len(STACKS)))
    return f"Stacks want {', '.join(board.rules.label(number) if number else 'nothing' for number in wanted)}."


def to_come_line(board: Board, stack: int) -> str:
    to_come = numbers(board.rules, board.to_come(stack))
    return f"Stack {stack + 1} wants {to_come}." if to_come else f"Stack {stack + 1} is complete."


def board_lines(board: Board) -> list[str]:
    hand = f" In hand: {board.rules.label(board.hand)}." if board.hand else ""
    return [*column_lines(board), f"{wants_line(board)} Score {board.score}.{hand}"]


def fitting(board: Board) -> str:
    """Where the counter in hand could be stacked; empty if nowhere."""
    stacks = [move.target[1] for move in board.choices("hand")]
    return f"Fits stack {listed(stacks, 'or')}." if stacks else ""


def open_lifts(board: Board) -> str:
    lifts = [
        f"the {board.rules.label(number)} from column {column[1]}"
        for column in COLUMNS
        if board.stackings(column) and (number := board.number_at(column))
    ]
    return f"You can lift {listed(lifts, 'or')}." if lifts else ""


def box_line(rules: RuleSet, in_box: Counter[int]) -> str:
    by_copies: dict[int, list[int]] = {}
    for number, copies in sorted(in_box.items()):
        by_copies.setdefault(copies, []).append(number)
    groups = [
        f" {('One', 'Two', 'Three', 'Four')[copies - 1]} of {numbers(rules, by_copies[copies])}."
        for copies in sorted(by_copies, reverse=True)
    ]
    return f"{counted(in_box.total(), 'counter')} in the box.{''.join(groups)}"
