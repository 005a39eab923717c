"""Seats' secret tokens. A room keeps only their hashes."""

import hashlib
import hmac

from numerica_protocol.errors import Refusal
from numerica_server.room.state import Seat, State, token_index

REMOVED = "The host removed you from this room."


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def is_held(state: State, token: str) -> bool:
    return token_index(hashed(token)) in state.by_token


def holder(state: State, token: str) -> Seat:
    token_hash = hashed(token)
    seat = state.seats.get(state.by_token.get(token_index(token_hash), 0))
    if seat is None or not hmac.compare_digest(seat.token_hash or "", token_hash):
        raise Refusal("bad_token", "That seat is no longer yours. Join the room afresh.")
    if seat.status == "removed":
        raise Refusal("removed", REMOVED)
    return seat
