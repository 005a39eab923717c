"""The commands that read this room's results from the archive."""

from math import ceil

from numerica_client.history import words
from numerica_client.history.room_results import page_of, read_result, this_result
from numerica_client.history.rows import rows_named
from numerica_client.plain.commands.parser import Topic
from numerica_client.plain.context import BadLine, Context
from numerica_client.plain.text.history import SHORT_ID, row_line
from numerica_protocol.text import counted

RESULTS = Topic("Results")
ROWS_A_PAGE = 20


@RESULTS.command(
    "results",
    "where this match and the room's earlier ones are kept",
    applies=lambda context: this_result(context.table) or context.table.room.earlier,
)
async def results(context: Context) -> None:
    def kept_at(result: str) -> str:
        return page_of(context.room_info, result) or f"numerica history {result[:SHORT_ID]}"

    earlier = context.table.room.earlier
    lines = [f"Match {each.match}, {each.title}, {each.day}: {kept_at(each.result)}" for each in earlier]
    if result := this_result(context.table):
        lines.append(f"This match: {kept_at(result)}")
    context.say(*(lines or ["No result of this room is kept yet."]))


@RESULTS.command(
    "rows",
    "a page of this match's rows, or those with that in their name; a hall's host gets them all",
    usage="rows [PAGE] [NAME]",
    takes=r"(?:([0-9]{1,6})(?: |$))?(.*)",
    applies=lambda context: this_result(context.table) and context.table.is_hall,
    slow=True,
)
async def rows(context: Context, typed_page: str | None, name: str) -> None:
    result = await read_result(context.room_info, this_result(context.table))
    found, page = rows_named(result, name), int(typed_page or 1)
    pages, more = ceil(len(found) / ROWS_A_PAGE), words.unlisted(result)
    if not found:
        raise BadLine(f'No row that you can see has "{name[:40]}" in its name.')
    if not 1 <= page <= pages:
        raise BadLine(f"There is no page {page}: those rows fill {counted(pages, 'page')}.")
    context.say(*map(row_line, found[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE]), *[more] * bool(more and not name))
    if pages > 1:
        context.say(f"Page {page} of {pages}." + f" For the next: rows {page + 1} {name}".rstrip() * (page < pages))
