"""`numerica verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.terminal import say
from numerica_protocol.text import counted, listed

if TYPE_CHECKING:
    from numerica_protocol.files.record import Record

RecordFile = Annotated[Path, Argument(metavar="FILE", help="The .json file saved from a match.")]


def verify(file: RecordFile) -> None:
    """Check every move, score and commitment of a saved match."""
    record = sound_record(file)
    rows = [row for played in record.rounds for row in played.boards]
    moves = sum(len(call.split()) for row in rows for call in row.moves or ())
    sealed = sum(played.commitment is not None for played in record.rounds)
    checked = [counted(moves, "move"), counted(len(rows), "score"), counted(sealed, "commitment")]
    say(f"{file} is sound: {listed(checked)} checked, in {counted(len(record.rounds), 'round')}.")
    if unsealed := len(record.rounds) - sealed:
        say(f"Drawn from a real box, with no commitment to check: {counted(unsealed, 'round')}.")
    if entered := sum(row.moves is None for row in rows):
        say(f"Entered by the host, with no moves to check: {counted(entered, 'score')}.")


def sound_record(path: Path) -> "Record":
    from numerica_protocol.files import verify as records

    try:
        with path.open("rb") as file:
            record = records.read_record(file.read(records.LARGEST_RECORD + 1))
        records.verify(record)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.", Exit.USAGE) from None
    except records.BadRecord as fault:
        raise Failure(f"{path}: {fault}") from None
    return record
