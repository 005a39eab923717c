"""`numerica simulate`."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.options import AsJson, GameOption
from numerica_protocol.deals import LAST_DEAL
from numerica_protocol.rules import DEFAULT_GAME, RuleSet, rules_of

if TYPE_CHECKING:
    from numerica_protocol.wire.study import Level
    from numerica_server.strategy.simulation import Results

BAND = 4
BAR = 40


def simulate(
    game: GameOption = DEFAULT_GAME,
    level: Annotated[Literal["leaflet", "club", "expert"], Option(help="How well the bot plays.")] = "expert",
    rounds: Annotated[int, Option(metavar="N", min=1, max=LAST_DEAL, help="How many rounds to play.")] = 200,
    first_deal: Annotated[int, Option(metavar="N", min=0, help="Play the numbered deals from this one on.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Let a bot play many rounds, and show how it scores."""
    rules, deals = rules_of(game), range(first_deal, first_deal + rounds)
    if deals[-1] > LAST_DEAL:
        raise Failure(f"Those rounds would end at deal {deals[-1]:,}, and the last is {LAST_DEAL:,}.", Exit.USAGE)
    results = _simulate_with_progress(level, rules, deals)
    milliseconds = 1000 * results.cpu_seconds / (rounds * rules.calls)
    if as_json:
        asked = {"game": game, "level": level, "rounds": rounds, "first_deal": first_deal}
        found = {"share": results.share, "interval": results.interval, "mean": results.mean}
        print(json.dumps(asked | found | {"ms_per_call": milliseconds, "scores": dict(sorted(results.scores.items()))}))
        return
    low, high = results.interval
    print(f"{rules.title}, {level}, deals {deals[0]} to {deals[-1]}\n")
    print(f"{f'Share of {rules.perfect}s':14}{results.share:.2%} (95% interval {low:.2%} to {high:.2%})")
    print(f"Mean score    {results.mean:.2f}")
    print(f"CPU a call    {milliseconds:.2f} ms\n")
    print(*_histogram(results), sep="\n")


def _simulate_with_progress(level: "Level", rules: RuleSet, deals: range) -> "Results":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from numerica_server.strategy import simulation

    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}"
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=len(deals))

        def show(results: "Results") -> None:
            progress.update(task, completed=results.rounds, description=f"{results.share:.1%} made {rules.perfect}")

        return simulation.simulate(level, rules, deals, show)


def _histogram(results: "Results") -> list[str]:
    """The perfect score has a band to itself."""
    bands = {str(results.perfect): results.scores[results.perfect]}
    for low in range(results.perfect - BAND, min(results.scores) - BAND, -BAND):
        bands[f"{max(low, 0)}-{low + BAND - 1}"] = sum(results.scores[score] for score in range(low, low + BAND))
    most = max(bands.values())
    bars = (f"{band:>5}  {rounds:7}  {'#' * -(-BAR * rounds // most)}".rstrip() for band, rounds in bands.items())
    return ["Score   Rounds", *bars]
