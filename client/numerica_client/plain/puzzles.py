"""Puzzles in lines, with the commands of a real round."""

import unicodedata
from collections.abc import Callable

from numerica_client.plain.console import LineConsole
from numerica_client.plain.text.board import board_lines, box_line, to_come_line
from numerica_client.plain.typed_move import MOVE_KEYS, read_move
from numerica_client.practice.practice import Practice
from numerica_client.wording import move_in_words
from numerica_protocol.board import STACKS
from numerica_protocol.errors import NumericaError

KEYS = f"{MOVE_KEYS} w: wait. u: start again. h: the answer. n: the next puzzle. b: the board. q: stop."


async def practise_in_lines(practice: Practice, console: LineConsole, why_stop: Callable[[], str] = str) -> None:
    """Until the last puzzle is done with, or `why_stop` gives a reason, which is asked as each line comes."""
    console.say(KEYS, *_puzzle_lines(practice))
    while (line := await console.read()) is not None:
        typed = "".join(unicodedata.normalize("NFKC", line).lower().split())
        if typed in ("q", "quit"):
            break
        if reason := why_stop():
            console.say(reason)
            return
        is_done_with = typed in ("n", "next") or (not typed and practice.answer is not None)
        if is_done_with and practice.is_last:
            break
        try:
            console.say(*_carry_out(practice, "n" if is_done_with else typed))
        except NumericaError as error:
            console.say(str(error))
    console.say(f"Practice is over, with {practice.progress}.", *filter(None, [practice.book.trouble]))


def _carry_out(practice: Practice, typed: str) -> list[str]:
    match typed:
        case "n":
            practice.step(1)
            return _puzzle_lines(practice)
        case "u" | "undo" | "again":
            practice.again()
            return _puzzle_lines(practice)
        case "b" | "board" | "":
            return _puzzle_lines(practice)
        case "h" | "hint" | "answer":
            practice.show_answer()
            return _outcome(practice)
        case "w" | "wait":
            practice.wait()
            return _outcome(practice)
    move = read_move(practice.board, typed, KEYS)
    made = move_in_words(practice.board, move)
    practice.play(move)
    return [f"{made}.", *_outcome(practice)]


def _outcome(practice: Practice) -> list[str]:
    if practice.answer is None:
        return []
    lines = practice.verdict()
    if practice.answer.good:
        return [*lines, "Type n to finish." if practice.is_last else "Type n for the next puzzle."]
    practice.again()
    return [*lines, "The board is as it was. Try again, or type h for the answer."]


def _puzzle_lines(practice: Practice) -> list[str]:
    board = practice.board
    stacks = [] if board.rules.stacks_alike else [to_come_line(board, stack) for stack in range(len(STACKS))]
    return [
        f"{practice.title}. {practice.origin}.",
        *board_lines(board),
        *stacks,
        box_line(board.rules, board.in_box()),
        practice.kept.puzzle.question + " Type w to wait." * practice.may_wait,
    ]
