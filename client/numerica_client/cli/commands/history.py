"""`numerica history`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option
from typer import Exit as Done

from numerica_client.cli import options
from numerica_client.cli.exits import Exit, Failure
from numerica_protocol.text import listed

if TYPE_CHECKING:
    from numerica_client.history.past import PlayAgain


def history(
    context: Context,
    match: Annotated[
        str | None, Argument(metavar="[MATCH]", help="Show this match: the start of its id, or its link.")
    ] = None,
    review: Annotated[int | None, Option(metavar="ROUND", help="Print the review of my board in that round.")] = None,
    replay: Annotated[int | None, Option(metavar="ROUND", help="Step through the boards of that round.")] = None,
    again: Annotated[int | None, Option(metavar="ROUND", help="Play that round's deal again, by myself.")] = None,
    server: Annotated[str | None, Option(metavar="URL", help="Read only this server.")] = None,
    name: options.Name = None,
    plain: options.Plain = False,
    as_json: options.AsJson = False,
) -> None:
    """Show my games to go on with, my past matches and my statistics."""
    chosen = [flag for flag, n in {"--review": review, "--replay": replay, "--again": again}.items() if n is not None]
    if chosen and match is None:
        raise Failure(f"{chosen[0]} needs a match, like this: numerica history 3fa9c2 {chosen[0]} 1", Exit.USAGE)
    if len(together := chosen + ["--json"] * as_json) > 1:
        raise Failure(f"{listed(together)} do not go together. Choose one.", Exit.USAGE)
    from numerica_client.cli.history.servers import read_server
    from numerica_client.cli.history.showing import Showing
    from numerica_client.cli.process import Run
    from numerica_client.history.past import Unfinished

    showing = Showing(name, None if server is None else read_server(server), match, review, replay, again, as_json)
    run = Run.begin(plain=plain)
    run.until_done(showing.show(run))
    if isinstance(showing.sequel, Unfinished):
        numerica = context.find_root().command
        raise Done(int(numerica.main(showing.sequel.arguments, prog_name="numerica", standalone_mode=False) or 0))
    if showing.sequel:
        _play_again(showing.sequel, name, plain)


def _play_again(deal: "PlayAgain", name: str | None, plain: bool) -> None:
    from numerica_client.cli.commands.solo import SOLO
    from numerica_client.cli.new_room import NewRoom
    from numerica_client.cli.own_room.run import Hosting, run_room
    from numerica_protocol.rules import rules_of
    from numerica_protocol.wire.settings import Settings

    settings = Settings.model_validate({**SOLO, "game": rules_of(deal.game).game, "order": deal.order})
    run_room(Hosting("solo"), NewRoom(name, "player", settings, 0, "club"), resume=False, plain=plain)
