"""The commands for learning from a round, and for keeping it."""

from asyncio import CancelledError

from numerica_client.history.room_results import page_to_save_from
from numerica_client.plain.commands.parser import Topic
from numerica_client.plain.context import BadLine, Context
from numerica_client.plain.puzzles import practise_in_lines
from numerica_client.plain.text.room import next_step
from numerica_client.plain.text.scores import VERDICTS, kept_lines, review_lines, solution_lines
from numerica_client.practice.practice import Practice
from numerica_client.saved.exports import save_export
from numerica_client.wording import moves_in_words, percent
from numerica_protocol.wire.commands import AskHint, AskReview, AskSolution
from numerica_protocol.wire.messages import Hint, Reviewed, Solved, Tally

STUDYING = Topic("Learning and saving")
SAVING_LINE_SECONDS = 5
"""Each line stays, and may be read aloud."""


@STUDYING.command(
    "h hint",
    "the expert's move and why, and the chance of a perfect score; the tally marks it",
    offers="hint",
    slow=True,
)
async def hint(context: Context) -> None:
    board = context.board
    advice = await context.answer(AskHint(), Hint, moot=lambda: context.table.board != board)
    if context.table.board != board:
        raise BadLine("Your board changed before the hint came.")
    if advice:
        moves = moves_in_words(advice.board.under(board.rules), advice.moves) or "no move for now"
        context.say(f"Hint: {moves}. Chance of {board.rules.perfect}: {percent(advice.chance)}.")
        if advice.reason:
            context.say(f"Why: {advice.reason.text}")


@STUDYING.command(
    "review",
    "my chance of a perfect score call by call, and my costliest moves",
    offers="review",
    slow=True,
)
async def review(context: Context) -> None:
    _last_round(context)
    rules = context.table.rules
    if answer := await context.answer(AskReview(), Reviewed):
        book = context.room_info.computer.puzzles
        context.say(
            *review_lines(rules, answer), *kept_lines(book, book.keep(rules, answer), "Type puzzles to practise.")
        )


@STUDYING.command(
    "puzzles puzzle",
    "between rounds, find the better place where a move cost me",
    applies=lambda context: context.table.phase != "playing",
)
async def puzzles(context: Context) -> None:
    table = context.table
    if table.phase == "playing":
        raise BadLine("That is for between rounds.")
    begun_in = table.room.match, table.room.round

    def why_stop() -> str:
        has_moved_on = table.phase == "playing" or begun_in != (table.room.match, table.room.round)
        return (
            f"A round has begun, so practice is over, and that line was not played. {next_step(table)}" * has_moved_on
        )

    await practise_in_lines(Practice.of_all(context.room_info.computer.puzzles), context.console, why_stop)


@STUDYING.command(
    "solve",
    "could this deal have made a perfect score? solve moves says how",
    takes="(moves)?",
    offers="solve",
    slow=True,
)
async def solve(context: Context, with_moves: str | None) -> None:
    tally, rules = _last_round(context), context.table.rules
    if answer := await context.answer(AskSolution(), Solved):
        how = solution_lines(rules, tally.order, answer) if with_moves else []
        context.say(*(how or [VERDICTS[answer.verdict].format(perfect=rules.perfect)]))


@STUDYING.command(
    "save",
    "save the match's record in this folder; save csv saves the tally for a spreadsheet",
    takes="(csv)?(?:record)?",
    offers="save_record save_csv",
    slow=True,
)
async def save(context: Context, csv: str | None) -> None:
    if not context.room_info.computer.may_use_files:
        context.say(f"Save it from the result's page: {page_to_save_from(context.room_info, context.table)}")
        return
    try:
        path = await save_export(
            context.connection,
            "csv" if csv else "record",
            for_script=not context.console.interactive,
            report=context.say_to_person,
            every=SAVING_LINE_SECONDS,
        )
    except CancelledError:
        context.say("The file had not all come, so it was not saved.")
        raise
    context.say(f"Saved {path}")


def _last_round(context: Context) -> Tally:
    if context.table.tally is None or not context.table.is_tallied:
        raise BadLine("That is for when a round is over.")
    return context.table.tally
