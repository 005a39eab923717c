"""Phrases that several reasons use."""

from numerica_protocol.board import STACK_INDEX
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.turns import Turn

_COUNTS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"


def in_words(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def so_many(count: int, noun: str) -> str:
    """ "one 4", "three 13s", "two counters"."""
    return f"{in_words(count)} {noun}{'s' * (count != 1)}"


def copies(rules: RuleSet, count: int, number: int) -> str:
    """ "the 4", "the three 13s"."""
    return f"the {rules.label(number) if count == 1 else so_many(count, rules.label(number))}"


def place(turn: Turn) -> str:
    """Where the called counter went. Empty if there was none."""
    targets = (target for source, target in turn.moves if source == "hand")
    return next((f"{'stack' if target in STACK_INDEX else 'column'} {target[1]}" for target in targets), "")
