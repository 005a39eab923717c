"""A lesson in lines, with the commands of a real round."""

from numerica_client.plain.console import LineConsole
from numerica_client.plain.text.board import board_lines
from numerica_client.plain.typed_move import MOVE_KEYS, read_move
from numerica_client.wording import lesson_won, move_in_words
from numerica_protocol.errors import NumericaError
from numerica_protocol.lessons.learner import Learner
from numerica_protocol.wire.games import Lesson

KEYS = f"{MOVE_KEYS} b: the board. q: quit."


async def learn_in_lines(lesson: Lesson, console: LineConsole) -> bool:
    """Whether it was won."""
    learner = Learner.begin(lesson)
    console.say(lesson.intro, KEYS, _step_line(learner))
    while learner.step:
        line = await console.read()
        if line is None or (typed := "".join(line.lower().split())) in ("q", "quit"):
            return False
        if typed in ("b", "board", ""):
            console.say(*board_lines(learner.board), _step_line(learner))
            continue
        try:
            move = read_move(learner.board, typed, KEYS)
            made, learner = move_in_words(learner.board, move), learner.play(move)
        except NumericaError as error:
            console.say(str(error))
        else:
            console.say(f"{made}.", _step_line(learner))
    return True


def _step_line(learner: Learner) -> str:
    board = learner.board
    if learner.step is None:
        return f"{lesson_won(board)} {learner.sentence}"
    called = f" Called: {board.rules.label(board.hand)}." if board.hand else ""
    return f"Step {learner.done + 1} of {len(learner.lesson.steps)}.{called} {learner.sentence}"
