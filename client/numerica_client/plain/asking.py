"""The commands that only look."""

from collections.abc import Iterable

from numerica_client.plain import board_words
from numerica_client.plain.room_words import invite_lines, seat_line, seat_lines, situation
from numerica_client.plain.score_words import standings_lines, tally_lines
from numerica_client.plain.seats import search, seat_named
from numerica_client.plain.sitting import Mistake, Sitting
from numerica_client.plain.verbs import Topic
from numerica_client.table import Table
from numerica_client.wording import rules_in_brief
from numerica_protocol.board import Board
from numerica_protocol.wire.commands import Chat
from numerica_protocol.wire.rows import FoundRow, ScoreRow, StandingRow

ASKING = Topic("Asking")


def _plays(sitting: Sitting) -> bool:
    return sitting.table.me.role == "player"


def _in_company(sitting: Sitting) -> bool:
    return not sitting.is_solo


@ASKING.verb("n now", "the call, and what is to be done now; an empty line does the same")
async def now(sitting: Sitting) -> None:
    sitting.say(*situation(sitting.table))
    if not sitting.is_linked:
        sitting.say(sitting.connection.link.status.message)


@ASKING.verb("c columns", "my columns, the one to lift last; c2 for just one", takes="([1-4])?", applies=_plays)
async def columns(sitting: Sitting, column: str | None) -> None:
    lines = board_words.column_lines(_my_board(sitting))
    sitting.say(*([lines[int(column) - 1]] if column else lines))


@ASKING.verb("w wants", "what the stacks want; w2 for all that stack 2 still wants", takes="([1-4])?", applies=_plays)
async def wants(sitting: Sitting, stack: str | None) -> None:
    board = _my_board(sitting)
    sitting.say(board_words.to_come_line(board, int(stack) - 1) if stack else board_words.wants_line(board))


@ASKING.verb("b board", "my whole board", applies=_plays)
async def board(sitting: Sitting) -> None:
    mine = _my_board(sitting)
    lifts = board_words.open_lifts(mine)
    sitting.say(*board_words.board_lines(mine), *[lifts] * bool(lifts))


@ASKING.verb("x box", "what is left in the box")
async def box(sitting: Sitting) -> None:
    sitting.say(board_words.box_line(sitting.table.rules, sitting.table.in_box))


@ASKING.verb("calls", "the calls so far")
async def calls(sitting: Sitting) -> None:
    called = board_words.numbers(sitting.table.rules, sitting.table.calls)
    sitting.say(f"Called: {called}." if called else "Nothing has been called.")


@ASKING.verb("t standings tally", "the standings, or the tally once a round is over")
async def standings(sitting: Sitting) -> None:
    table = sitting.table
    sitting.say(*(tally_lines(table, table.tally) if table.tally and table.is_tallied else standings_lines(table)))


@ASKING.verb("look", "somebody's board, or everybody's", usage="look [NAME]", takes="(.+)?", applies=_in_company)
async def look(sitting: Sitting, typed: str | None) -> None:
    table = sitting.table
    boards = _boards_at_hand(table)
    if typed:
        seat = await seat_named(sitting, typed)
        if seat.seat not in boards:
            boards = _boards_of(table, (await search(sitting, seat.name)).seats)
        if seat.seat not in boards:
            raise Mistake(f"{seat.name} has no board that you can see just now.")
        boards = {seat.seat: boards[seat.seat]}
    elif not boards and table.phase == "playing":
        # A player is sent no other board unasked, and a search returns only so many.
        everybody = await search(sitting, "")
        boards = _boards_of(table, everybody.seats) if everybody.count == len(everybody.seats) else {}
    if not boards:
        raise Mistake("Say whose board, like this: look Ada" if table.calls else "There are no boards yet.")
    for name, shown in boards.values():
        sitting.say(f"{name}{'' if table.is_tallied else ', as this call was made'}:", *board_words.board_lines(shown))


@ASKING.verb("who find", "the seats, or those with that in their name", usage="who [NAME]", takes="(.+)?")
async def who(sitting: Sitting, typed: str | None) -> None:
    table = sitting.table
    if typed is None:
        sitting.say(*seat_lines(table))
        return
    found = await search(sitting, typed)
    if not found.seats:
        raise Mistake(f'No name has "{typed[:40]}" in it.')
    more = found.count - len(found.seats)
    sitting.say(*(seat_line(table, row) for row in found.seats), *[f"And {more:,} more."] * (more > 0))


@ASKING.verb("say chat", "chat; alone, it repeats the last lines", usage="say TEXT", takes="(.+)?", applies=_in_company)
async def chat(sitting: Sitting, text: str | None) -> None:
    if text:
        await sitting.ask(Chat(text=text))
    else:
        lines = [f"{said.name} says: {said.text}" for said in sitting.table.chat]
        sitting.say(*(lines[-10:] or ["Nobody has said anything."]))


@ASKING.verb("invite", "the address to pass on", applies=_in_company)
async def invite(sitting: Sitting) -> None:
    sitting.say(*(invite_lines(sitting.occasion) or ["Nobody can join a solo game."]))


@ASKING.verb("rules", "the rules in brief")
async def rules(sitting: Sitting) -> None:
    sitting.say(*rules_in_brief(sitting.table.rules))


def _my_board(sitting: Sitting) -> Board:
    """In play, or else as it ended."""
    table = sitting.table
    if table.is_tallied and (mine := _boards_at_hand(table).get(table.me.seat)):
        return mine[1]
    return sitting.board


def _boards_at_hand(table: Table) -> dict[int, tuple[str, Board]]:
    return _boards_of(table, table.tally.scores if table.tally and table.is_tallied else table.standings)


def _boards_of(table: Table, rows: Iterable[ScoreRow | StandingRow | FoundRow]) -> dict[int, tuple[str, Board]]:
    return {row.seat: (row.name, row.board.under(table.rules)) for row in rows if row.board}
