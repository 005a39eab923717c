"""The commands that only look."""

from numerica_client.plain import board_words
from numerica_client.plain.room_words import invite_lines, seat_line, seat_lines, situation
from numerica_client.plain.score_words import standings_lines, tally_lines
from numerica_client.plain.seats import search, seat_named
from numerica_client.plain.session import Mistake, Session
from numerica_client.plain.verbs import Topic
from numerica_client.table import Table
from numerica_client.wording import rules_in_brief
from numerica_protocol.board import Board
from numerica_protocol.wire.commands import Chat

ASKING = Topic("Asking")


def _plays(session: Session) -> bool:
    return session.table.me.role == "player"


def _in_company(session: Session) -> bool:
    return not session.is_solo


@ASKING.verb("n now", "the call, and what is to be done now; an empty line does the same")
async def now(session: Session) -> None:
    session.say(*situation(session.table))
    if not session.is_linked:
        session.say(session.connection.link.status.message)


@ASKING.verb("c columns", "my columns, the one to lift last; c2 for just one", takes="([1-4])?", applies=_plays)
async def columns(session: Session, column: str | None) -> None:
    lines = board_words.column_lines(_my_board(session))
    session.say(*([lines[int(column) - 1]] if column else lines))


@ASKING.verb("w wants", "what the stacks want; w2 for all that stack 2 still wants", takes="([1-4])?", applies=_plays)
async def wants(session: Session, stack: str | None) -> None:
    board = _my_board(session)
    session.say(board_words.to_come_line(board, int(stack) - 1) if stack else board_words.wants_line(board))


@ASKING.verb("b board", "my whole board", applies=_plays)
async def board(session: Session) -> None:
    mine = _my_board(session)
    lifts = board_words.open_lifts(mine)
    session.say(*board_words.board_lines(mine), *[lifts] * bool(lifts))


@ASKING.verb("x box", "what is left in the box")
async def box(session: Session) -> None:
    session.say(board_words.box_line(session.table.rules, session.table.in_box))


@ASKING.verb("calls", "the calls so far")
async def calls(session: Session) -> None:
    called = board_words.numbers(session.table.rules, session.table.calls)
    session.say(f"Called: {called}." if called else "Nothing has been called.")


@ASKING.verb("t standings tally", "the standings, or the tally once a round is over")
async def standings(session: Session) -> None:
    table = session.table
    session.say(*(tally_lines(table, table.tally) if table.tally and _is_tallied(table) else standings_lines(table)))


@ASKING.verb("look", "somebody's board, or everybody's", usage="look [NAME]", takes="(.+)?", applies=_in_company)
async def look(session: Session, typed: str | None) -> None:
    table = session.table
    boards = _boards_at_hand(table)
    if typed:
        seat = await seat_named(session, typed)
        if seat.seat not in boards:
            for row in (await search(session, seat.name)).seats:
                boards |= {row.seat: (row.name, row.board.under(table.rules))} if row.board else {}
        if seat.seat not in boards:
            raise Mistake(f"{seat.name} has no board that you can see just now.")
        boards = {seat.seat: boards[seat.seat]}
    if not boards:
        raise Mistake("Say whose board, like this: look Ada" if table.calls else "There are no boards yet.")
    for name, shown in boards.values():
        session.say(
            f"{name}{'' if _is_tallied(table) else ', as this call was made'}:", *board_words.board_lines(shown)
        )


@ASKING.verb("who find", "the seats, or those with that in their name", usage="who [NAME]", takes="(.+)?")
async def who(session: Session, typed: str | None) -> None:
    table = session.table
    if typed is None:
        session.say(*seat_lines(table))
        return
    found = await search(session, typed)
    if not found.seats:
        raise Mistake(f'No name has "{typed[:40]}" in it.')
    more = found.count - len(found.seats)
    session.say(*(seat_line(table, row) for row in found.seats), *[f"And {more:,} more."] * (more > 0))


@ASKING.verb("say chat", "chat; alone, it repeats the last lines", usage="say TEXT", takes="(.+)?", applies=_in_company)
async def chat(session: Session, text: str | None) -> None:
    if text:
        await session.ask(Chat(text=text))
    else:
        lines = [f"{said.name} says: {said.text}" for said in session.table.chat]
        session.say(*(lines[-10:] or ["Nobody has said anything."]))


@ASKING.verb("invite", "the address to pass on", applies=_in_company)
async def invite(session: Session) -> None:
    session.say(*(invite_lines(session.occasion) or ["Nobody can join a solo game."]))


@ASKING.verb("rules", "the rules in brief")
async def rules(session: Session) -> None:
    session.say(*rules_in_brief(session.table.rules))


def _is_tallied(table: Table) -> bool:
    return table.phase in ("between", "over")


def _my_board(session: Session) -> Board:
    """In play, or else as it ended."""
    table = session.table
    if _is_tallied(table) and (mine := _boards_at_hand(table).get(table.me.seat)):
        return mine[1]
    return session.board


def _boards_at_hand(table: Table) -> dict[int, tuple[str, Board]]:
    rows = table.tally.scores if table.tally and _is_tallied(table) else table.standings
    return {row.seat: (row.name, row.board.under(table.rules)) for row in rows if row.board}
