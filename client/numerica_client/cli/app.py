"""The list of commands."""

from typing import Annotated

import typer

from numerica_client.cli.commands import (
    challenge,
    club,
    daily,
    history,
    host,
    join,
    learn,
    loadtest,
    player,
    puzzles,
    replay,
    serve,
    simulate,
    solo,
    solve,
    stats,
    store,
    verify,
)
from numerica_client.cli.exits import Failure, GoOnWith
from numerica_client.cli.terminal import can_ask

HOW_TO_BEGIN = """\
Numerica: everybody gets the same numbers, and whoever stacks the most wins.

  numerica learn          learn the game by playing, in two minutes
  numerica solo           play by yourself, with hints
  numerica host           open a room, and get an invite for terminals and phones
  numerica join INVITE    play in somebody's room
  numerica daily          play today's secret deal, and keep a streak
  numerica history        see your past matches and statistics

`numerica --help` lists every command."""

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(host.host)
for with_invite in (join.join, join.call, join.watch):
    # An invite with stray spaces in it needs no quotes.
    app.command(context_settings={"allow_extra_args": True})(with_invite)
app.command()(solo.solo)
app.command()(daily.daily)
app.add_typer(challenge.app, name="challenge")
app.add_typer(club.app, name="club")
app.command()(learn.learn)
app.command()(history.history)
app.command()(puzzles.puzzles)
app.add_typer(player.app, name="player")
app.command()(serve.serve)
app.add_typer(store.app, name="store")
app.command()(loadtest.loadtest)
app.command()(replay.replay)
app.command()(verify.verify)
app.command()(stats.stats)
app.command()(solve.solve)
app.command()(simulate.simulate)


def run(arguments: list[str] | None) -> int:
    """Returns the exit code. A wrong flag is raised as one sentence, which Typer would bury under the usage."""
    try:
        return int(app(arguments, prog_name="numerica", standalone_mode=False) or 0)
    except GoOnWith as sequel:
        return run(sequel.arguments)
    except typer.TyperException as error:
        if error.format_message().startswith("Usage:"):  # A bare `store` is answered with its help.
            print(error.format_message())
            return 0
        sentence = " ".join(error.format_message().split())
        stop = "" if sentence.endswith((".", "?", ".)", "?)")) else "."
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "numerica"
        raise Failure(f"{sentence}{stop} See `{command} --help`.", error.exit_code) from None


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"numerica {version('numerica-game')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _begin(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Play Numerica together, from terminals and phones."""
    if context.invoked_subcommand is None and can_ask():
        from numerica_client.cli.home import stay_at_home

        stay_at_home(run)
    elif context.invoked_subcommand is None:
        print(HOW_TO_BEGIN)
