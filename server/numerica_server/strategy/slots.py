"""Slots: the 52 places on the stacks, numbered stack * 13 + place."""

from functools import cache
from itertools import combinations

from numerica_protocol.rules import NUMBERS, PERFECT, RuleSet

SLOTS = PERFECT
PLACES = len(NUMBERS)


@cache
def slot_numbers(rules: RuleSet) -> tuple[int, ...]:
    return tuple(number for sequence in rules.sequences for number in sequence)


@cache
def number_slots(rules: RuleSet) -> dict[int, tuple[int, ...]]:
    numbers = slot_numbers(rules)
    return {number: tuple(slot for slot in range(SLOTS) if numbers[slot] == number) for number in NUMBERS}


@cache
def trade_pairs(rules: RuleSet) -> tuple[tuple[int, int], ...]:
    """Every two slots that take the same number, so that their counters could change places."""
    return tuple(pair for slots in number_slots(rules).values() for pair in combinations(slots, 2))
