"""Orders that anybody can reproduce, and the commitment to an order."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from numerica_protocol.rules import RuleSet
from numerica_protocol.text import listed

LAST_DEAL = 999_999_999

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def numbered_deal(rules: RuleSet, deal: int) -> list[int]:
    return _seeded(rules, f"deal:{deal}")


def daily_deal(rules: RuleSet, day: str, round_number: int = 1) -> list[int]:
    """The order for a UTC date, written as 2030-01-31."""
    return _seeded(rules, f"daily:{day}:{round_number}")


def _seeded(rules: RuleSet, seed: str) -> list[int]:
    # People share deal numbers, so this may never change. That rules out `random`, which promises no such thing.
    def key(place: int) -> bytes:
        return hashlib.sha256(f"{rules.game}:{seed}:{place}".encode()).digest()

    box = rules.box
    return [box[place] for place in sorted(range(len(box)), key=key)]


def commitment(salt: str, order: Sequence[int]) -> str:
    return hashlib.sha256(f"{salt}:{','.join(map(str, order))}".encode()).hexdigest()


def set_fault(rules: RuleSet, order: Sequence[int]) -> str | None:
    """What keeps an order from being one whole box, as a sentence; None if it is one."""
    have, want = Counter(order), Counter(rules.box)
    if have == want:
        return None
    wrong = sorted((n for n in have | want if have[n] != want[n]), key=lambda n: (have[n] < want[n], n))
    counts = listed([_count(have[number], rules.label(number)) for number in wrong])
    return (
        f"That order has {counts}, and {len(order)} counters in all. "
        f"{rules.title} calls {rules.calls}: {_whole_box(rules)}."
    )


def _whole_box(rules: RuleSet) -> str:
    copies = set(map(rules.copies, rules.numbers))
    if len(copies) > 1:
        return listed([_count(count, rules.label(number)) for number, count in Counter(rules.box).items()])
    starters = rules.perfect - rules.calls
    less = f" (less the {_in_words(starters)} that start the stacks)" if starters else ""
    return f"{_in_words(copies.pop())} of each number{less}"


def _in_words(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def _count(count: int, label: str) -> str:
    return f"{_in_words(count)} {label}{'' if count == 1 else 's'}"
