"""Running `numerica simulate`, and showing what came of it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from numerica_client.cli.bots.reports import failure_json, failure_lines, printout_lines
from numerica_client.cli.exits import Failure
from numerica_client.cli.terminal import say_all, warn
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import counted, printable
from numerica_protocol.wire.study import Level
from numerica_server.strategy import simulation
from numerica_server.strategy.bot_file import BotFailed, BotFile, Printout
from numerica_server.strategy.comparison import Difference, compare
from numerica_server.strategy.simulation import Results

BAND = 4
BAR = 40
PRINTED, PRINTED_IN_ONE_ROUND = 5, 2000

Bot = Level | BotFile


class Measured(NamedTuple):
    bot: Bot
    results: Results
    ms_per_call: float


def run(rules: RuleSet, deals: range, bot: Bot, against: Bot | None, as_json: bool) -> None:
    try:
        first = _measure(bot, rules, deals, is_compared=against is not None)
        second = _measure(against, rules, deals, is_compared=True) if against else None
    except BotFailed as failed:
        if as_json:
            print(json.dumps({"failure": failure_json(failed)}))
        for line in failure_lines(failed):
            warn(line)
        again = f"--game {rules.game} --first-deal {failed.fault.where.deal} --rounds 1"
        raise Failure(f"To play only that deal, use {again}" if failed.fault.where.board else "No result.") from None
    if as_json:
        print(json.dumps(_as_json(rules, deals, first, second)))
    else:
        say_all(_comparison_lines(rules, deals, first, second) if second else _lines(rules, deals, first))


def _name(bot: Bot) -> str:
    return printable(bot.name) if isinstance(bot, BotFile) else bot


def _measure(bot: Bot, rules: RuleSet, deals: range, is_compared: bool) -> Measured:
    label = f"{_name(bot)}: " * is_compared
    if isinstance(bot, BotFile):
        printout = Printout(PRINTED if deals[1:] else PRINTED_IN_ONE_ROUND)
        try:
            with _progress_bar(label, len(deals)) as show:
                results = simulation.simulate_file(bot, rules, deals, show, printout)
        finally:
            _show_printout(bot, printout, deals)
    else:
        with _progress_bar(label, len(deals)) as show:
            results = simulation.simulate(bot, rules, deals, show)
    return Measured(bot, results, 1000 * results.cpu_seconds / (len(deals) * rules.calls))


@contextmanager
def _progress_bar(label: str, rounds: int) -> Iterator[Callable[[Results], None]]:
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=rounds)

        def show(results: Results) -> None:
            so_far = f"{label}{results.share:.1%} made {results.perfect}"
            progress.update(task, completed=results.rounds, description=so_far)

        yield show


def _show_printout(file: BotFile, printout: Printout, deals: range) -> None:
    for line in printout_lines(file, printout):
        warn(line)
    if more := printout.count - len(printout.lines):
        warn(
            f"It printed {counted(more, 'more line')}.{' To see those of one deal, use --rounds 1.' * bool(deals[1:])}"
        )
    if printout.count:
        warn("")


def _as_json(rules: RuleSet, deals: range, first: Measured, second: Measured | None) -> dict[str, object]:
    asked = {"game": rules.game, **_named(first.bot), "rounds": len(deals), "first_deal": deals[0]}
    if second is None:
        return asked | _figures(first)
    difference = compare(first.results, second.results)._asdict()
    return asked | _figures(first) | {"against": _named(second.bot) | _figures(second), "difference": difference}


def _named(bot: Bot) -> dict[str, object]:
    return {"bot": bot.name} if isinstance(bot, BotFile) else {"level": bot}


def _figures(measured: Measured) -> dict[str, object]:
    results = measured.results
    found: dict[str, object] = {"share": results.share, "interval": results.interval, "mean": results.mean}
    return found | {"ms_per_call": measured.ms_per_call, "scores": dict(sorted(results.scores.items()))}


def _lines(rules: RuleSet, deals: range, measured: Measured) -> list[str]:
    results = measured.results
    low, high = results.interval
    return [
        f"{rules.title}, {_name(measured.bot)}, deals {deals[0]} to {deals[-1]}",
        "",
        f"{f'Share of {rules.perfect}s':14}{results.share:.2%} (95% interval {low:.2%} to {high:.2%})",
        f"Mean score    {results.mean:.2f}",
        f"CPU a call    {measured.ms_per_call:.2f} ms",
        "",
        *_histogram(results),
    ]


def _histogram(results: Results) -> list[str]:
    """The perfect score has a band to itself."""
    bands = {str(results.perfect): results.scores[results.perfect]}
    for low in range(results.perfect - BAND, min(results.scores) - BAND, -BAND):
        bands[f"{max(low, 0)}-{low + BAND - 1}"] = sum(results.scores[score] for score in range(low, low + BAND))
    most = max(bands.values())
    bars = (f"{band:>5}  {rounds:7}  {'#' * -(-BAR * rounds // most)}".rstrip() for band, rounds in bands.items())
    return ["Score   Rounds", *bars]


def _comparison_lines(rules: RuleSet, deals: range, first: Measured, second: Measured) -> list[str]:
    gap, both = compare(first.results, second.results), (first, second)
    mine, theirs = names = [_name(each.bot) for each in both]
    means = " ({:+.2f} to {:+.2f})".format(*gap.mean_interval) if gap.mean_interval else ""
    shares = " ({:+.2%} to {:+.2%})".format(*gap.share_interval)
    rows = [
        ("", names, "Difference (95% interval)"),
        ("Mean score", [f"{each.results.mean:.2f}" for each in both], f"{gap.mean:+.2f}{means}"),
        (f"Share of {rules.perfect}s", [f"{each.results.share:.2%}" for each in both], f"{gap.share:+.2%}{shares}"),
        ("CPU a call", [f"{each.ms_per_call:.2f} ms" for each in both], ""),
    ]
    left, right = (max(len(name), 9) for name in names)
    return [
        f"{rules.title}, {mine} against {theirs}, deals {deals[0]} to {deals[-1]}",
        "",
        *(f"{label:14}{one:>{left}}  {other:>{right}}  {rest}".rstrip() for label, (one, other), rest in rows),
        "",
        f"{mine} scored more on {counted(gap.better, 'deal')}, the same on {gap.equal:,} and less on {gap.worse:,}.",
        _verdict(gap, mine, theirs),
    ]


def _verdict(gap: Difference, mine: str, theirs: str) -> str:
    if not (gap.better or gap.worse):
        return "These deals show no difference between them."
    if gap.mean_interval is None or gap.mean_interval[0] <= 0 <= gap.mean_interval[1]:
        return "The difference in mean score may be luck. More --rounds would narrow it down."
    return f"{mine if gap.mean > 0 else theirs} has the higher mean score, by more than luck explains."
