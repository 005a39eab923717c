"""The `numerica` command.

Modules that define commands import the work itself inside those commands, so that `--help` and `join` start quickly.
"""

import sys

from numerica_client.cli.exits import Exit, status_of
from numerica_client.cli.terminal import plug_closed_streams, tolerate_any_text, warn
from numerica_protocol.errors import NumericaError


def main(arguments: list[str] | None = None) -> None:
    """The one place where an error becomes a line and an exit code."""
    plug_closed_streams()
    tolerate_any_text()
    try:
        from numerica_client.cli.app import run

        sys.exit(run(arguments))
    except NumericaError as error:
        warn(str(error))
        sys.exit(status_of(error))
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        sys.exit(Exit.FAILED)
    except (KeyboardInterrupt, SystemExit) as end:
        # Typer turns Ctrl-C inside a command into a silent exit.
        if isinstance(end, SystemExit) and end.code != Exit.INTERRUPTED:
            raise
        warn("Stopped.")
        sys.exit(Exit.INTERRUPTED)
