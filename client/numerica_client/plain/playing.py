"""The commands of a round: placing, lifting and calling."""

import asyncio
from functools import partial

from numerica_client.dialling import Refused
from numerica_client.plain.board_words import open_lifts
from numerica_client.plain.questions import Question
from numerica_client.plain.room_words import next_step
from numerica_client.plain.sitting import Mistake, Sitting
from numerica_client.plain.verbs import Topic
from numerica_client.table import Table
from numerica_client.wording import move_in_words, moves_in_words
from numerica_protocol.board import COLUMNS, STACKS, Board, Move, Source
from numerica_protocol.rules import read_number
from numerica_protocol.text import listed

UNHEARD_SECONDS = 1.0
"""A line that ends this soon after my counter was replaced was begun for the one before."""

PLAYING = Topic("Playing", lambda sitting: sitting.table.me.role == "player")
WAITING = Topic("Scripts", lambda sitting: not sitting.console.interactive)
CALLING = Topic("Calling", lambda sitting: sitting.table.is_host or sitting.table.is_leader)


@PLAYING.verb("", "place the called number in that column", usage="1 to 4", takes="([1-4])")
async def place(sitting: Sitting, column: str) -> None:
    await _counter_in_hand(sitting)
    _play(sitting, Move("hand", COLUMNS[int(column) - 1]))


@PLAYING.verb("s", "place it on a stack; s3 names the stack", takes="([1-4])?")
async def stack(sitting: Sitting, stack: str | None) -> None:
    await _counter_in_hand(sitting)
    _stack(sitting, "hand", stack)


@PLAYING.verb("l lift", "lift from column 2; l2s3 names the stack", usage="l2", takes="([1-4]) ?(?:s ?([1-4]))?")
async def lift(sitting: Sitting, column: str, stack: str | None) -> None:
    _stack(sitting, COLUMNS[int(column) - 1], stack)


@PLAYING.verb("a all", "lift all that involves no choice")
async def lift_all(sitting: Sitting) -> None:
    board = sitting.board
    if moves := sitting.connection.lift_all():
        _report(sitting, board, moves)
    else:
        raise Mistake(f"That takes a choice. {open_lifts(board)}" if board.lifts() else "Nothing can be lifted.")


@PLAYING.verb("u undo", "undo my last move")
async def undo(sitting: Sitting) -> None:
    board, table = sitting.board, sitting.table
    if table.undoable or not table.can_rewind:
        moves = table.undoable
        sitting.connection.undo()
        sitting.say(f"Undone: {move_in_words(board.before(moves[-1]), moves[-1])}.")
    else:
        await sitting.connection.take_back()


@PLAYING.verb("done", "after the last call, have my open lifts played out")
async def finish(sitting: Sitting) -> None:
    table = sitting.table
    # A board with no lift left has finished by itself, and a script cannot know that.
    if (table.board and table.board.finished) or (table.phase != "playing" and table.is_last_call):
        return
    sitting.board.check_finish()
    sitting.connection.finish()


@CALLING.verb(
    "d draw",
    "draw the next number; from a real box, d 7",
    takes="(.+)?",
    applies=lambda sitting: sitting.table.room.calling != "auto",
)
async def draw(sitting: Sitting, typed: str | None) -> None:
    table, number = sitting.table, read_number(typed or "")
    if typed and number not in table.rules.numbers:
        raise Mistake(f'"{typed[:20]}" is not a number from {table.rules.typed_as()}.')
    finish_if_piped(sitting)
    await sitting.wait_if_piped(lambda: (table.can_draw and sitting.is_linked) or _draw_cannot_come(table))
    if table.draws and table.room.calling == "box" and number is None:
        raise Mistake("Say which number you drew, like this: d 7")
    try:
        await sitting.connection.draw(number)
    except Refused as refusal:
        # An undo can cross the draw on its way, and a script would then lose a counter from its box.
        if sitting.console.interactive or refusal.code != "still_placing" or _draw_cannot_come(table):
            raise
        await draw(sitting, typed)


@CALLING.verb("go", "go on, placing for whoever is still thinking", applies=lambda sitting: not sitting.is_solo)
async def go_on(sitting: Sitting) -> None:
    await sitting.connection.go_on()


@CALLING.verb("back", "take back the last call", applies=lambda sitting: sitting.table.room.calling == "box")
async def take_back(sitting: Sitting) -> None:
    await sitting.connection.take_back()


@WAITING.verb("wait", "hold the following lines back until the round is over")
async def wait(sitting: Sitting) -> None:
    table = sitting.table
    if sitting.console.interactive:
        raise Mistake("Only piped input waits.")

    def is_over() -> bool:
        # The tally may have come before this line was read, so it is told from the last one that was waited for.
        return table.is_tallied and (table.room.match, table.room.round) != sitting.waited_for

    finish_if_piped(sitting)
    await sitting.wait_if_piped(lambda: is_over() or _waits_for_me(table) or _needs_my_placing(table))
    if is_over():
        sitting.waited_for = table.room.match, table.room.round


def finish_if_piped(sitting: Sitting) -> None:
    """For a script that goes past the last call without `done`. No lifts could score more than playing out does."""
    board = sitting.table.board
    if not sitting.console.interactive and board and board.hand is None and not board.calls_left and board.lifts():
        sitting.connection.finish()


async def _counter_in_hand(sitting: Sitting) -> None:
    table = sitting.table
    finish_if_piped(sitting)
    await sitting.wait_if_piped(lambda: _holds_counter(table) or table.me.role != "player" or _waits_for_me(table))
    if sitting.board.hand is None:
        raise Mistake(f"You have no counter in hand. {next_step(table)}")
    if sitting.console.interactive and asyncio.get_running_loop().time() < sitting.overtaken_at + UNHEARD_SECONDS:
        sitting.overtaken_at -= UNHEARD_SECONDS
        raise Mistake(f"The number changed as you typed, so nothing was placed. {next_step(table)}")


def _holds_counter(table: Table) -> bool:
    return table.board is not None and table.board.hand is not None


def _needs_my_placing(table: Table) -> bool:
    return _holds_counter(table) and table.seconds_left() is None


def _draw_cannot_come(table: Table) -> bool:
    return table.me.role == "watcher" or _needs_my_placing(table) or (_waits_for_me(table) and not table.can_draw)


def _waits_for_me(table: Table) -> bool:
    """Whether the room needs another line of mine first. To hold this one back would then hang for good."""
    return table.is_host if table.phase != "playing" or table.room.paused else table.can_draw


def _stack(sitting: Sitting, source: Source, stack: str | None) -> None:
    board = sitting.board
    choices, number = board.choices(source), board.number_at(source)
    if stack or number is None:
        _play(sitting, Move(source, STACKS[int(stack or 1) - 1]))
    elif not choices:
        raise Mistake(f"No stack wants the {board.rules.label(number)} yet.")
    elif len(choices) == 1:
        _play(sitting, choices[0])
    elif sitting.console.interactive:
        sitting.put(_which_stack(sitting, source, board.rules.label(number)))
    else:
        answers = [f"l{source[1]}" * move.is_lift + move.target for move in choices]
        raise Mistake(f"Which stack for the {board.rules.label(number)}? Type {listed(answers, 'or')}.")


def _which_stack(sitting: Sitting, source: Source, label: str) -> Question:
    table = sitting.table

    def counter() -> object:
        """Tells the very counter that was asked about from another of its number."""
        board = table.board
        if board is None:
            return None
        held = (len(table.calls), board.hand) if source == "hand" else board.columns[COLUMNS.index(source)]
        return table.room.match, table.room.round, held, board.stackings(source)

    async def play(move: Move) -> None:
        _play(sitting, move)

    asked = counter()
    keys = listed([move.target[1] for move in sitting.board.choices(source)], "or")
    return Question(
        f"Which stack for the {label}? Type {keys}, or n to leave it.",
        {move.target[1]: partial(play, move) for move in sitting.board.stackings(source)},
        lambda: counter() == asked,
        f"Your board has changed since you were asked about the {label}, so nothing was moved.",
        holds_digits=True,
    )


def _play(sitting: Sitting, move: Move) -> None:
    board = sitting.board
    sitting.connection.play(move)
    if sitting.question and not sitting.question.is_open():
        sitting.question = None  # I have settled it myself, so my next digit is a placing again.
    _report(sitting, board, [move])


def _report(sitting: Sitting, before: Board, moves: list[Move]) -> None:
    after = sitting.board
    if not (moves[-1].is_lift or after.calls_left or after.finished):
        advice = next_step(sitting.table)
    else:
        # A lift that is being held back on purpose is not mentioned again.
        advice = open_lifts(after) if moves[-1].is_lift or set(after.lifts()) - set(before.lifts()) else ""
    sitting.say(f"{moves_in_words(before, moves)}. {advice}".rstrip())
