"""`numerica simulate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Context, Option

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.options import AsJson, GameOption
from numerica_protocol.deals import LAST_DEAL
from numerica_protocol.rules import DEFAULT_GAME, rules_of
from numerica_protocol.text import listed

if TYPE_CHECKING:
    from numerica_client.cli.bots.simulating import Bot


def simulate(
    context: Context,
    game: GameOption = DEFAULT_GAME,
    level: Annotated[Literal["leaflet", "club", "expert"], Option(help="How well the bot plays.")] = "expert",
    bot: Annotated[
        str | None, Option(metavar="FILE.py", help="Your own bot, in place of a level: a file with play(board).")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="LEVEL|FILE.py", help="Compare with this bot, on the same deals.")
    ] = None,
    rounds: Annotated[int, Option(metavar="N", min=1, max=LAST_DEAL, help="How many rounds to play.")] = 200,
    first_deal: Annotated[int, Option(metavar="N", min=0, help="Play the numbered deals from this one on.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Let a bot play many rounds, and show how it scores."""
    rules, deals = rules_of(game), range(first_deal, first_deal + rounds)
    if deals[-1] > LAST_DEAL:
        raise Failure(f"Those rounds would end at deal {deals[-1]:,}, and the last is {LAST_DEAL:,}.", Exit.USAGE)
    if bot is not None and (source := context.get_parameter_source("level")) and source.name == "COMMANDLINE":
        raise Failure(f"Give either --bot or --level. To compare the two, use --against {level}.", Exit.USAGE)
    from numerica_client.cli.bots import simulating
    from numerica_client.cli.bots.reports import read_bot

    first = level if bot is None else read_bot(bot)
    simulating.run(rules, deals, first, None if against is None else _level_or_file(against), as_json)


def _level_or_file(typed: str) -> "Bot":
    from numerica_client.cli.bots.reports import read_bot
    from numerica_protocol.wire.study import LEVELS

    for level in LEVELS:
        if typed.lower() == level:
            return level
    if typed.isalpha() and not Path(typed).exists():
        raise Failure(
            f"--against takes a bot's file or a level: {listed(LEVELS, 'or')}. {typed} is neither.", Exit.USAGE
        )
    return read_bot(typed)
