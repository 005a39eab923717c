"""Chat."""

from numerica_protocol.errors import Refusal
from numerica_protocol.text import tidy
from numerica_protocol.wire import commands as c
from numerica_server.limits import over_limit
from numerica_server.room import events as e
from numerica_server.room.room import Room
from numerica_server.room.state import Seat


def chat(room: Room, seat: Seat, command: c.Chat) -> None:
    text = tidy(command.text)
    if not text:
        raise Refusal("bad_message", "There is nothing in that to say.")
    if len(text) > room.limits.max_chat:
        raise over_limit(room.limits, "max_chat", f" Yours has {len(text):,}.")
    room.record(e.Said(seat.id, text))
