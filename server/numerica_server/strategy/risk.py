"""A value for plans in any game, by a formula that needs no training.

A plan goes wrong when a counter is called that no column is safe for. So each open slot adds a risk, which is high if
few columns are safe for it, and lower if its stack will soon be ready for it. `feature_rows` defines "safe".
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.feature_rows import SAFE
from numerica_server.strategy.features import open_slots, slot_waits
from numerica_server.strategy.neural_net import Floats, sigmoid
from numerica_server.strategy.plans import Plan
from numerica_server.strategy.slots import PLACES, SLOTS

BY_SAFE_COLUMNS = np.array([1, 0.17, 0.047, 0.007, 0, 0])[SAFE]
"""The risk of an open slot with 0 to 4 safe columns, and of one that is already lost."""
BY_DISTANCE = (np.arange(PLACES) + 2) / (np.arange(PLACES) + 3)
"""Its factor, by the number of open slots below it."""
DISTANCE_RISK = 0.001
"""Added for each open slot below it, which favours assigning counters to the stacks that are furthest behind."""
WAITING_RISK = 0.018
"""For each counter in a column."""
LEAST_RISK = 0.01
"""Keeps the logarithm finite."""

CALIBRATION = np.array([2.82, 1.72, -4.29, -0.46], np.float32)
"""The factors of `net.calibration_terms`, for all games alike. `benchmarks.strategy.calibration` fits them."""
SHARE_AT_STAKE = 0.3
"""How much of what is still to be stacked is lost if the plan goes wrong."""


class RiskFormula(NamedTuple):
    calibration: Floats = CALIBRATION

    def values(self, rules: RuleSet, plans: Sequence[Plan], waits: Sequence[bytearray], lost: Sequence[int]) -> Floats:
        """For each plan, the chance of losing no more slots, and the expected score as a share of a perfect one."""
        is_open = open_slots(plans)
        distances = is_open.reshape(-1, 4, PLACES).cumsum(axis=2).reshape(-1, SLOTS) - is_open
        of_slots = BY_SAFE_COLUMNS[slot_waits(waits)] * BY_DISTANCE[distances] + DISTANCE_RISK * distances
        calls_left, unfilled = is_open.sum(axis=1), SLOTS - np.array([sum(plan.heights) for plan in plans])
        risks = (of_slots * is_open).sum(axis=1) + WAITING_RISK * (unfilled - calls_left) + LEAST_RISK
        odds, left = -np.log(risks), calls_left / SLOTS
        wins = sigmoid(np.column_stack([odds, np.ones_like(odds), left, odds * left]) @ self.calibration)
        shortfall = lost + (1 - wins) * SHARE_AT_STAKE * (unfilled - lost)
        return np.column_stack([wins, 1 - shortfall / rules.perfect])
