"""Reaching the servers that a player has keys for."""

from contextlib import suppress

from numerica_client.connection.dial import Unreachable
from numerica_client.connection.http_api import Api
from numerica_client.connection.invite import BadInvite, Invite
from numerica_client.history.keys import recognise
from numerica_client.history.words import HOME
from numerica_client.saved.players import Key


class NotKnown(Unreachable):
    """A server answers at that address, and does not have my key."""

    def __init__(self, server: Invite) -> None:
        super().__init__(f"The server that is now at {server.address} does not know this player.")


def read_server(text: str) -> Invite:
    """From a server's address, an invite, or a link to one of its pages."""
    text = text.partition("#")[0]
    with suppress(BadInvite):
        return Invite.read(text).to_room("")
    return Invite.read_server(text)


def title_of(key: Key) -> str:
    return key.server or HOME


async def reach(server: Invite, keys: list[Key]) -> tuple[Key, Api]:
    """Raises Unreachable or Refused."""
    key, _ = await recognise(server, keys)
    if key is None:
        raise NotKnown(server)
    return key, Api(server, key.secret)
