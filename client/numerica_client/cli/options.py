"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

from numerica_client.cli.exits import Exit, Failure
from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RULE_SETS, RuleSet, rules_of
from numerica_protocol.text import name_key, tidy
from numerica_protocol.wire.study import Level


def shown_name(name: str | None) -> str | None:
    """No room takes a blank name, so none need be asked."""
    if name is not None and not name_key(tidy(name)):
        raise Failure("--name takes at least one character that shows.", Exit.USAGE)
    return name


def installed_game(game: str) -> str:
    try:
        return rules_of(game).game
    except NumericaError as error:
        raise Failure(f"--game: {error}", Exit.USAGE) from None


GameOption = Annotated[str, Option(metavar="|".join(RULE_SETS), callback=installed_game, help="Which game to play.")]
Name = Annotated[
    str | None,
    Option(
        "--name",
        metavar="NAME",
        callback=shown_name,
        help="Your name. By default the last one used, or your account's.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Plain = Annotated[bool, Option("--plain", help="Lines in place of the full screen, for screen readers and scripts.")]
DealFile = Annotated[Path | None, Option(metavar="FILE", help="Play the order of calls in this file.")]
Bots = Annotated[int, Option(metavar="N", min=0, show_default=False, help="Seat this many bots.")]
BotLevel = Annotated[Level, Option(help="How well the bots play.")]
Resume = Annotated[
    bool | None, Option("--resume/--new", help="Go on with the unfinished game, or begin a new one, without asking.")
]


def read_deal_file(path: Path, rules: RuleSet) -> list[int]:
    """The order in a file. Anything wrong with it is raised as one sentence that names the file."""
    from numerica_protocol.files.deal_file import LARGEST_DEAL_FILE, read_order

    try:
        with path.open("rb") as file:
            return read_order(file.read(LARGEST_DEAL_FILE + 1), rules)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.", Exit.USAGE) from None
    except NumericaError as error:
        raise Failure(f"{path}: {error}", Exit.USAGE) from None
