"""`numerica verify`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from numerica_client.cli.terminal import say
from numerica_protocol.text import counted, listed

RecordPath = Annotated[Path, Argument(metavar="FILE", help="The .json file saved from a match.")]


def verify(file: RecordPath) -> None:
    """Check every move, score and commitment of a saved match."""
    from numerica_client.cli.records import check_record

    found, _ = check_record(file, keep_rounds=False)
    checked = [counted(found.moves, "move"), counted(found.scores, "score"), counted(found.sealed, "commitment")]
    say(f"{file} is sound: {listed(checked)} checked, in {counted(found.rounds, 'round')}.")
    if unsealed := found.rounds - found.sealed:
        say(f"Drawn from a real box, with no commitment to check: {counted(unsealed, 'round')}.")
    if found.entered:
        say(f"Entered by the host, with no moves to check: {counted(found.entered, 'score')}.")
