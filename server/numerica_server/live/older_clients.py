"""What clients of the first release cannot read: the name of any game but two, and a bot that has no level."""

from numerica_protocol.errors import Refusal
from numerica_protocol.rules import FIRST_GAMES
from numerica_protocol.wire.commands import Greeting
from numerica_server.room.state import State


def knows_any_game(hello: Greeting) -> bool:
    """Those clients always name their protocol, and never say `described`."""
    return hello.described or "protocol" not in hello.model_fields_set


def unknown_game(state: State) -> Refusal | None:
    """What to tell such a client, if this room's messages would name a game that it does not know."""
    for rules in (state.rules, *(played.rules for played in state.rounds[-1:])):
        if rules.game not in FIRST_GAMES:
            return Refusal(
                "bad_protocol",
                f"This room plays {rules.title}, which your Numerica does not know. "
                "Update it, or open the invite in a browser.",
            )
    return None


def with_programs_as_people(frame: bytes) -> bytes:
    """They would label its seat "None bot". No user's text can match, since the quotes in it are escaped."""
    return frame.replace(b'"kind":"bot","level":null', b'"kind":"person","level":null')
