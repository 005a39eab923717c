"""`numerica loadtest`."""

import json
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from numerica_client.cli.exits import Exit, Failure
from numerica_client.connection.invite import Invite
from numerica_protocol.text import counted

if TYPE_CHECKING:
    from numerica_client.load.plan import Figures, Plan

MOST_PLAYERS = 25_000


def loadtest(
    url: Annotated[str, Argument(metavar="URL", help="A server of your own, such as http://127.0.0.1:5213.")],
    tables: Annotated[int, Option(metavar="N", min=1, help="Rooms that play at the same time.")] = 25,
    players: Annotated[int, Option(metavar="N", min=1, help="Players in each.")] = 4,
    rounds: Annotated[int, Option(metavar="N", min=1, max=100, help="Rounds that each room plays.")] = 1,
    think: Annotated[float, Option(metavar="SECONDS", min=0, max=60, help="The mean pause before each move.")] = 0,
    seconds: Annotated[
        int, Option(metavar="N", min=1, max=3600, help="After this long, finish the open rounds quickly and stop.")
    ] = 60,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Time a server with a crowd of scripted players, and check its tallies."""
    from numerica_client.load.plan import Plan
    from numerica_server import event_loop
    from numerica_server.open_files import room_for_sockets

    server, plan = Invite.read_server(url), Plan(tables, players, rounds, think, seconds)
    if not think >= 0:
        raise Failure("--think takes a number of seconds.", Exit.USAGE)
    if plan.sockets > MOST_PLAYERS:
        raise Failure(f"That makes {plan.sockets:,} players, and a test takes at most {MOST_PLAYERS:,}.", Exit.USAGE)
    if plan.sockets > (room := room_for_sockets()):
        raise Failure(f"The open-file limit leaves room for {room:,} players, not {plan.sockets:,}. See `ulimit -Hn`.")
    found = _summary(plan, event_loop.run(_run(server, plan)))
    print(json.dumps(found) if as_json else _report(plan, found))


async def _run(server: Invite, plan: "Plan") -> "Figures":
    import asyncio

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    from numerica_client.load.run import LoadTest
    from numerica_client.load.wire_format import Numerica

    console = Console(stderr=True)
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), "{task.description}"
    bar = Progress(*columns, console=console, auto_refresh=False, transient=True, disable=not console.is_terminal)
    with bar, LoadTest(Numerica(server), plan) as load_test:
        task = bar.add_task("", total=1)

        async def show() -> None:
            while True:
                bar.update(task, completed=load_test.share_done, description=counted(load_test.figures.moves, "move"))
                bar.refresh()
                await asyncio.sleep(0.25)

        showing = asyncio.create_task(show())
        await load_test.join()
        await load_test.play()
        await load_test.leave()
        showing.cancel()
        return load_test.figures


def _summary(plan: "Plan", figures: "Figures") -> dict[str, float]:
    from numerica_client.load.plan import percentile

    found = {
        "tables": plan.tables,
        "players": plan.players,
        "moves": figures.moves,
        "seconds": round(figures.seconds, 3),
        "moves_per_second": round(figures.moves / figures.seconds, 1),
        "tallies": figures.tallies,
    }
    for name, times in ("ack", figures.acks), ("call", figures.calls):
        found |= {f"{name}_p{rank}_ms": round(1000 * percentile(times, rank / 100), 2) for rank in (50, 99)}
    return found


def _report(plan: "Plan", found: dict[str, float]) -> str:
    def times(name: str) -> str:
        p50, p99 = found[f"{name}_p50_ms"], found[f"{name}_p99_ms"]
        return f"p50 {p50:,.1f} ms, p99 {p99:,.1f} ms" if p99 else "none in that time"

    return (
        f"{counted(plan.tables, 'table')} of {plan.players:,}: {found['moves']:,} moves in {found['seconds']:.1f} s\n\n"
        f"Moves a second              {found['moves_per_second']:,.0f}\n"
        f"From move to ack            {times('ack')}\n"
        f"Until the last has a call   {times('call')}\n"
        f"Tallies checked             {found['tallies']:,}, all right"
    )
