"""Erasing a player: on their servers, and on this device."""

from contextlib import suppress

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.history.managing import Managing
from numerica_client.cli.history.servers import NotKnown, reach, read_server, title_of
from numerica_client.cli.history.statistics import is_of, rounds_in
from numerica_client.cli.identity import player_name, shown
from numerica_client.cli.terminal import can_ask, confirm, say, warn
from numerica_client.connection.http_api import NoApi
from numerica_client.saved.matches import Copies
from numerica_client.saved.players import Key, PlayersFile
from numerica_client.saved.puzzles import PuzzlesFile
from numerica_client.saved.seats import Seats
from numerica_client.saved.stats import forget_rounds, read_rounds
from numerica_client.saved.versioned import FileTrouble
from numerica_protocol.errors import NumericaError
from numerica_server.data_folder import data_folder


def ask_first(given_name: str | None, server: str | None) -> bool:
    if not can_ask():
        raise Failure("This cannot be undone, so with no terminal to ask at it needs --yes.", Exit.USAGE)
    name = shown(player_name(PlayersFile(data_folder()).read(), given_name))
    where = f"at {read_server(server).address}" if server else "on every server and on this computer"
    say(f"This erases {name} {where}, for all linked devices.")
    say("Past results lose the name, and the copies, puzzles and statistics here are deleted.")
    return confirm("It cannot be undone. Go on?", usual=False)


async def forget_me(me: Managing) -> None:
    """The key of a server that was not told is kept, since nothing else could tell it later."""
    if me.only:
        keys = told = await _tell_one(me)
    else:
        keys, told = me.keys, [key for key in me.keys if await _tell(me, key)]
    rounds = {played.key for played in read_rounds(me.folder) if is_of(played, me.name) and not me.only}
    if not (keys or rounds or me.file.read().named(me.name)):
        raise Failure(f"Nothing is kept here about {shown(me.name)}.")
    _erase_here(me, keys, rounds)
    me.file.drop(me.name, told)
    say("The copies and statistics on this device are deleted.")
    if len(told) < len(keys):
        raise Failure(
            "Run this again for each server that was not told, with its address as --server.", Exit.UNREACHABLE
        )


async def _tell_one(me: Managing) -> list[Key]:
    assert me.only
    try:
        key, server = await reach(me.only, me.keys)
    except NotKnown:
        # Another device may have asked first.
        if keys := [key for key in me.keys if key.server == me.only.server_url]:
            return keys
        raise
    await server.request("DELETE", "me")
    say(f"Forgotten on {me.only.server_url}.")
    return [key]


async def _tell(me: Managing, key: Key) -> bool:
    try:
        await (await me.api_of(key)).request("DELETE", "me")
    except NumericaError as error:
        # A server of the first release takes a key and keeps nothing.
        if not key.accepted or (isinstance(error, NoApi) and not Copies(me.folder, key.device).ids()):
            return True
        warn(f"Not forgotten on {title_of(key)}. {error}")
        return False
    say(f"Forgotten on {title_of(key)}.")
    return True


def _erase_here(me: Managing, keys: list[Key], rounds: set[str]) -> None:
    folders = [Copies(me.folder, key.device) for key in keys]
    for copies in folders:
        for result in copies.ids():
            with suppress(FileTrouble):
                if copy := copies.read(result):
                    rounds |= {played.key for played in rounds_in(copy)}
    forget_rounds(me.folder, rounds)
    for copies in folders:
        copies.delete()
    for key in keys:
        PuzzlesFile(me.folder, key.device).delete()
    # A room that this computer runs is other people's game too.
    devices = {key.device for key in keys}
    for held in Seats(me.folder).take(lambda seat: seat.device in devices and not seat.own_room):
        held.drop()
