"""`numerica stats`."""

from typing import Annotated

from typer import Option

from numerica_client.cli.exits import Failure
from numerica_client.cli.options import shown_name
from numerica_client.cli.terminal import say
from numerica_protocol.text import listed, name_key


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
