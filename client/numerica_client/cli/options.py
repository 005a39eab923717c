"""Options that several commands take."""

from pathlib import Path

from numerica_client.cli.exits import Exit, Failure
from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RuleSet

LARGEST_DEAL_FILE = 2**16


def read_deal_file(path: Path, rules: RuleSet) -> list[int]:
    """The order in a file. Anything wrong with it is raised as one sentence that names the file."""
    from numerica_protocol.deal_file import read_order

    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_DEAL_FILE + 1)
        if len(data) > LARGEST_DEAL_FILE:
            raise NumericaError(f"It is over {LARGEST_DEAL_FILE // 1024} KB, too large to be one order.")
        return read_order(data, rules)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.", Exit.USAGE) from None
    except NumericaError as error:
        raise Failure(f"{path}: {error}", Exit.USAGE) from None
