"""`numerica store`: looking after a server's store."""

from pathlib import Path
from typing import Annotated

import typer

from numerica_client.cli.exits import Exit, Failure

app = typer.Typer(help="Look after a server's store.", rich_markup_mode=None, no_args_is_help=True)

Which = Annotated[
    str | None,
    typer.Option(
        "--store",
        envvar="NUMERICA_STORE",
        metavar="URL",
        help="sqlite:PATH or postgresql://…. Default: SQLite in the data folder.",
    ),
]


@app.command()
def size(store: Which = None) -> None:
    """Show what takes the store's space."""
    from numerica_client.cli import store_upkeep

    store_upkeep.show_sizes(store)


@app.command()
def check(store: Which = None) -> None:
    """Check the database, every room and the archive, and name whatever is damaged. It changes nothing."""
    from numerica_client.cli import store_upkeep

    store_upkeep.check(store)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy. It must not be there yet.")],
    store: Which = None,
) -> None:
    """Copy a SQLite store as it is at one moment. Its server may be running."""
    from numerica_client.cli import store_upkeep

    store_upkeep.backup(store, file)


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
