"""The commands that need no room: `replay`, `verify` and `stats`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.options import Plain, shown_name
from numerica_client.cli.terminal import can_ask, can_draw, say
from numerica_protocol.text import counted, listed, name_key

if TYPE_CHECKING:
    from numerica_protocol.record import Record

RecordFile = Annotated[Path, Argument(metavar="FILE", help="The .json file saved from a match.")]


def replay(file: RecordFile, plain: Plain = False) -> None:
    """Step through a saved match, board by board."""
    import asyncio

    from numerica_client.plain.console import Console
    from numerica_client.plain.replay import print_replay, step_through

    record = _sound_record(file)
    if can_draw() and not plain:
        from numerica_client.tui import run_replay

        asyncio.run(run_replay(record))
    elif can_ask():
        asyncio.run(step_through(record, Console()))
    else:
        print_replay(record, Console())


def verify(file: RecordFile) -> None:
    """Check every move, score and commitment of a saved match."""
    record = _sound_record(file)
    rows = [row for played in record.rounds for row in played.boards]
    moves = sum(len(call.split()) for row in rows for call in row.moves or ())
    sealed = sum(played.commitment is not None for played in record.rounds)
    checked = [counted(moves, "move"), counted(len(rows), "score"), counted(sealed, "commitment")]
    say(f"{file} is sound: {listed(checked)} checked, in {counted(len(record.rounds), 'round')}.")
    if unsealed := len(record.rounds) - sealed:
        say(f"Drawn from a real box, with no commitment to check: {counted(unsealed, 'round')}.")
    if entered := sum(row.moves is None for row in rows):
        say(f"Entered by the host, with no moves to check: {counted(entered, 'score')}.")


def stats(
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", callback=shown_name, help="Only the rounds that were played under this name."),
    ] = None,
) -> None:
    """Show my rounds by game: the mean, the best and the share of perfect scores."""
    from numerica_client.plain.text.stats import stats_lines
    from numerica_client.saved.stats import read_rounds
    from numerica_server.data_folder import data_folder

    rounds = read_rounds(data_folder())
    if not rounds:
        say("No rounds yet. `numerica solo` plays one.")
        return
    names = sorted({played.name for played in rounds})
    known = listed(names[:8] + ["others"] * (len(names) > 8))
    chosen = [played for played in rounds if name is None or name_key(played.name) == name_key(name)]
    if not chosen:
        raise Failure(f'No round was played as "{name}" here, only as {known}.')
    for line in stats_lines(chosen):
        say(line)
    if name is None and len(names) > 1:
        say(f"Played as {known}. --name picks one.")


def _sound_record(path: Path) -> "Record":
    from numerica_protocol import verify as records

    try:
        with path.open("rb") as file:
            record = records.read_record(file.read(records.LARGEST_RECORD + 1))
        records.verify(record)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.", Exit.USAGE) from None
    except records.BadRecord as fault:
        raise Failure(f"{path}: {fault}") from None
    return record
