"""What the terminals ask before something that cannot be undone. Each says what will happen."""

from numerica_client.table.table import Table
from numerica_client.wording import entry_sum
from numerica_protocol.text import listed


def give_seat(owner: str, newcomer: str) -> str:
    return f"Give {owner}'s seat to {newcomer}? {newcomer} takes its name, board and scores, and {owner} loses it."


def make_host(name: str) -> str:
    return f"Make {name} the host? Only {name} can give the role back to you."


def remove(name: str) -> str:
    return f"Remove {name}? Their tallied rounds stay in the result. A round that ends without them does not count."


def strike(name: str) -> str:
    return f"Strike {name} from the result? None of their rounds in this match will count, for them or their team."


def skip_entries(table: Table) -> str:
    names = [seat.name for seat in table.room.to_enter]
    who = listed(names) if len(names) <= 4 else f"{len(names)} players"
    return f"Tally without {who}? They get no score for this round unless you enter it later."


def rematch() -> str:
    return "Start a rematch? The results of this match will be gone, unless you have saved them."


def end_match(table: Table) -> str:
    dropped = "" if table.is_tallied else " The round that is being played is dropped."
    return f"End the match with the scores so far?{dropped}"


def leave() -> str:
    return "Leave for good? Your scores stay in the result, but you cannot have this seat back."


__all__ = ["entry_sum"]
