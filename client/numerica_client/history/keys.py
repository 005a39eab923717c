"""Which key a server may be sent. A key that reached another server would let that one play as its owner."""

import hmac
import secrets
from typing import NamedTuple

from numerica_client.connection.http_api import Api
from numerica_client.connection.invite import Invite
from numerica_client.saved.players import Key, PlayersFile
from numerica_protocol.player_keys import key_hash, proof
from numerica_protocol.wire import api

PROOF_SECONDS = 4.0
MOST_ASKED = 100


class Recognised(NamedTuple):
    key: Key | None
    """With the server's present address."""
    forwarded: bool = False


async def recognise(server: Invite, keys: list[Key]) -> Recognised:
    """A public server is known by its address. One nearby may have had another's, so it must prove that it has the key.

    Raises Unreachable or Refused if it cannot be asked.
    """
    if not server.is_nearby:
        return Recognised(next((key for key in keys if key.server == server.server_url), None))
    nearby = [key for key in keys if key.address is None or key.address.is_nearby][:MOST_ASKED]
    asked = api.ProofRequest(devices=[key.device for key in nearby], nonce=secrets.token_urlsafe(24))
    keyless = Api(server, seconds=PROOF_SECONDS)
    answer = await keyless.request("POST", "proofs", asked)
    proofs = keyless.parse(api.Proofs, answer)
    given = {each.device: each.proof.encode() for each in proofs.proofs}
    forwarded = proofs.address != answer.peer
    for key in nearby:
        expected = proof(key_hash(key.secret), asked.nonce, proofs.address).encode()
        # A forwarded proof may come from a stranger who asks the real server, unless it always came that way.
        is_in_place = not forwarded or (key.forwarded and key.server == server.server_url)
        if is_in_place and hmac.compare_digest(given.get(key.device, b""), expected):
            return Recognised(key.model_copy(update={"server": key.server and server.server_url}), forwarded)
    return Recognised(None, forwarded)


async def key_for(file: PlayersFile, name: str, server: Invite) -> Key:
    """That player's key for the server, which is made and saved if they have none."""
    known, forwarded = await recognise(server, file.read().keys_of(name))
    key = known or Key.new(server, forwarded=forwarded)
    file.keep(name, key)
    return key
