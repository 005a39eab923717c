"""`numerica replay`."""

from numerica_client.cli.commands.verify import RecordPath
from numerica_client.cli.options import Plain
from numerica_client.cli.terminal import can_ask, can_draw


def replay(file: RecordPath, plain: Plain = False) -> None:
    """Step through a saved match, board by board."""
    import asyncio

    from numerica_client.cli.records import check_record
    from numerica_client.plain.console import Console
    from numerica_client.plain.replay import print_replay, step_through

    _, record = check_record(file, keep_rounds=True)
    if can_draw() and not plain:
        from numerica_client.tui import run_replay

        asyncio.run(run_replay(record))
    elif can_ask():
        asyncio.run(step_through(record, Console()))
    else:
        print_replay(record, Console())
