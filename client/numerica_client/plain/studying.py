"""The commands for learning from a round, and for keeping it."""

from numerica_client.plain.score_words import VERDICTS, review_lines, solution_lines
from numerica_client.plain.sitting import Mistake, Sitting
from numerica_client.plain.verbs import Topic
from numerica_client.saving import save_export
from numerica_client.wording import moves_in_words, percent
from numerica_protocol.wire.commands import AskHint, AskReview, AskSolution
from numerica_protocol.wire.messages import Hint, Reviewed, Solved, Tally

STUDYING = Topic("Learning and saving")


def _has_tally(sitting: Sitting) -> bool:
    return sitting.table.is_tallied and sitting.table.tally is not None


@STUDYING.verb(
    "h hint",
    "the expert's move, and the chance of a perfect score; the tally marks it",
    applies=lambda sitting: sitting.table.room.settings.hints and sitting.table.me.role == "player",
    slow=True,
)
async def hint(sitting: Sitting) -> None:
    board = sitting.board
    advice = await sitting.answer(AskHint(), Hint, moot=lambda: sitting.table.board != board)
    if sitting.table.board != board:
        raise Mistake("Your board changed before the hint came.")
    if advice:
        moves = moves_in_words(advice.board.under(board.rules), advice.moves) or "no move for now"
        sitting.say(f"Hint: {moves}. Chance of {board.rules.perfect}: {percent(advice.chance)}.")


@STUDYING.verb(
    "review",
    "my chance of a perfect score call by call, and my costliest moves",
    applies=lambda sitting: _has_tally(sitting) and sitting.table.my_row,
    slow=True,
)
async def review(sitting: Sitting) -> None:
    _last_round(sitting)
    rules = sitting.table.rules
    if answer := await sitting.answer(AskReview(), Reviewed):
        sitting.say(*review_lines(rules, answer))


@STUDYING.verb(
    "solve",
    "could this deal have made a perfect score? solve moves says how",
    takes="(moves)?",
    applies=_has_tally,
    slow=True,
)
async def solve(sitting: Sitting, with_moves: str | None) -> None:
    tally, rules = _last_round(sitting), sitting.table.rules
    if answer := await sitting.answer(AskSolution(), Solved):
        how = solution_lines(rules, tally.order, answer) if with_moves else []
        sitting.say(*(how or [VERDICTS[answer.verdict].format(perfect=rules.perfect)]))


@STUDYING.verb(
    "save",
    "save the match's record in this folder; save csv saves the tally for a spreadsheet",
    takes="(csv)?(?:record)?",
    applies=lambda sitting: sitting.table.tally,
)
async def save(sitting: Sitting, csv: str | None) -> None:
    path = await save_export(sitting.connection, "csv" if csv else "record", for_script=not sitting.console.interactive)
    sitting.say(f"Saved {path}")


def _last_round(sitting: Sitting) -> Tally:
    if sitting.table.tally is None or not sitting.table.is_tallied:
        raise Mistake("That is for when a round is over.")
    return sitting.table.tally
