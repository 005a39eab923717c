"""`numerica store`: looking after a server's store."""

from typing import Annotated

import typer

from numerica_client.cli.exits import Exit, Failure

app = typer.Typer(help="Look after a server's store.", rich_markup_mode=None, no_args_is_help=True)


@app.command()
def copy(
    target: Annotated[
        str, typer.Argument(metavar="URL", envvar="NUMERICA_STORE", help="The PostgreSQL store: postgresql://…")
    ],
    source: Annotated[
        str | None, typer.Option("--from", metavar="sqlite:PATH", help="Default: the store in the data folder.")
    ] = None,
) -> None:
    """Copy every room from SQLite into PostgreSQL. It is safe to repeat."""
    from numerica_client.cli.terminal import say
    from numerica_server.store import is_postgres, sqlite_path

    # Neither is quoted, since either may hold a password.
    path = sqlite_path(source)
    if path is None or not is_postgres(target):
        raise Failure("The copy goes from --from sqlite:PATH to a URL that begins postgresql://.", Exit.USAGE)
    from numerica_server.cluster.copy_store import copy_store

    rooms, already_there = copy_store(path, target)
    there = f" Already there: {already_there:,}." if already_there else ""
    say(f"Rooms copied from {path}: {rooms:,}.{there}")
