"""The commands for learning from a round, and for keeping it."""

from numerica_client.plain.score_words import VERDICTS, review_lines, solution_lines
from numerica_client.plain.session import Mistake, Session
from numerica_client.plain.verbs import Topic
from numerica_client.saving import save_export
from numerica_client.wording import moves_in_words, percent
from numerica_protocol.rules import rules_of
from numerica_protocol.wire.commands import AskHint, AskReview, AskSolution
from numerica_protocol.wire.messages import Hint, Reviewed, Solved, Tally

STUDYING = Topic("Learning and saving")


def _is_tallied(session: Session) -> bool:
    return session.table.phase in ("between", "over") and session.table.tally is not None


@STUDYING.verb(
    "h hint",
    "the expert's move, and the chance of 52; the tally marks it",
    applies=lambda session: session.table.room.settings.hints and session.table.me.role == "player",
    slow=True,
)
async def hint(session: Session) -> None:
    board = session.board
    advice = await session.answer(AskHint(), Hint, moot=lambda: session.table.board != board)
    if session.table.board != board:
        raise Mistake("Your board changed before the hint came.")
    if advice:
        moves = moves_in_words(advice.board.under(board.rules), advice.moves) or "no move for now"
        session.say(f"Hint: {moves}. Chance of 52: {percent(advice.chance)}.")


@STUDYING.verb(
    "review",
    "my chance of 52 call by call, and my costliest moves",
    applies=lambda session: _is_tallied(session) and session.table.my_row,
    slow=True,
)
async def review(session: Session) -> None:
    rules = rules_of(_last_round(session).game)
    if answer := await session.answer(AskReview(), Reviewed):
        session.say(*review_lines(rules, answer))


@STUDYING.verb(
    "solve", "could this deal have made 52? solve moves says how", takes="(moves)?", applies=_is_tallied, slow=True
)
async def solve(session: Session, with_moves: str | None) -> None:
    tally = _last_round(session)
    if answer := await session.answer(AskSolution(), Solved):
        how = solution_lines(rules_of(tally.game), tally.order, answer) if with_moves else []
        session.say(*(how or [VERDICTS[answer.verdict]]))


@STUDYING.verb(
    "save",
    "save the match's record in this folder; save csv saves the tally for a spreadsheet",
    takes="(csv)?(?:record)?",
    applies=lambda session: session.table.tally,
)
async def save(session: Session, csv: str | None) -> None:
    session.say(f"Saved {await save_export(session.connection, 'csv' if csv else 'record')}")


def _last_round(session: Session) -> Tally:
    if session.table.tally is None or not _is_tallied(session):
        raise Mistake("That is for when a round is over.")
    return session.table.tally
