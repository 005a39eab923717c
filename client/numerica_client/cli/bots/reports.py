"""What is said of a bot's file: what it printed, and where it failed."""

from numerica_client.cli.exits import Exit, Failure
from numerica_client.plain.text.board import board_lines
from numerica_protocol.board import Board
from numerica_protocol.errors import NumericaError
from numerica_server.strategy.bot_file import BotFailed, BotFile, Printout, Where


def read_bot(name: str) -> BotFile:
    try:
        return BotFile.read(name)
    except NumericaError as error:
        raise Failure(str(error), Exit.USAGE) from None


def failure_lines(failed: BotFailed) -> list[str]:
    file, (where, what, printed) = failed.file, failed.fault
    lines = [f"{file.name} failed {_moment(where)}.", what]
    if where.line:
        lines.append(f"  Line {where.line}: {file.line(where.line)[:200]}")
    lines += [f"  It printed: {text}" for text in printed]
    return lines + (["It was handed this board:", *_board(where.board)] if where.board else [])


def failure_json(failed: BotFailed) -> dict[str, object]:
    where, board = failed.fault.where, failed.fault.where.board
    place = {"bot": failed.file.name, "deal": where.deal, "call": where.call, "line": where.line}
    shown = board and {"columns": board.columns, "stacks": board.stacks, "hand": board.hand}
    return place | {"message": failed.fault.what, "board": shown}


def printout_lines(file: BotFile, printout: Printout) -> list[str]:
    """The lines of each call, under its board."""
    lines, last = [], None
    for where, text in printout.lines:
        if (where.deal, where.board) != last:
            last = where.deal, where.board
            lines += [f"{file.name} printed {_moment(where)}:", *(_board(where.board) if where.board else [])]
        lines.append(f"  Line {where.line}> {text}" if where.line else f"  > {text}")
    return lines


def _moment(where: Where) -> str:
    if where.board is None:
        return "while it was being loaded"
    return f"at call {where.call}" + ("" if where.deal is None else f" of deal {where.deal}")


def _board(board: Board) -> list[str]:
    return [f"  {line}" for line in board_lines(board)]
