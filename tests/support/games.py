"""The shipped games by name, and games that a test invents."""

import pytest

from numerica_protocol.rules import RULE_SETS, read_game, rules_of

NUMERICA, CALCULATION, JUNIOR = map(rules_of, ["numerica", "calculation", "junior"])

ZIGZAG_FILE = """
title = "Zigzag"
summary = "Two stacks go up, and two come down."
sequences = [[1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1], [2, 4, 6, 1, 3, 5], [5, 3, 1, 6, 4]]
starters = 1
must_stack = []
letters = false
text = ["Each stack has an order of its own.", "23 is perfect."]
"""
ZIGZAG = read_game("zigzag", ZIGZAG_FILE.encode())
"""Not installed unless a test asks for `zigzag`. Its stacks differ in length, and it has only three 2s."""


@pytest.fixture
def add_game(monkeypatch):
    """`add_game(name, toml)` installs a game in this process for one test. Workers are sent it with each job."""

    def add(game, text):
        monkeypatch.setitem(RULE_SETS, game, read_game(game, text.encode()))
        return RULE_SETS[game]

    return add


@pytest.fixture
def zigzag(add_game):
    return add_game("zigzag", ZIGZAG_FILE)
