"""The value net and its file.

    sum over the columns of relu(rows of the board + rows of the column)  ->  64  ->  32  ->  2 logits

The logits are those of the chance of a perfect score, and of the expected score as a share of that.
"""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.slots import SLOTS

Floats = NDArray[np.float32]

FORMAT = 1
WEIGHTS = Path(__file__).with_name("weights")
WIN, SHARE = 0, 1
UNCALIBRATED = np.array([1, 0, 0, 0, 0], np.float32)


class Net(NamedTuple):
    embedding: Floats
    weights1: Floats
    bias1: Floats
    weights2: Floats
    bias2: Floats
    weights3: Floats
    bias3: Floats

    def layers(self, pooled: Floats) -> tuple[Floats, Floats, Floats]:
        first = np.maximum(pooled @ self.weights1 + self.bias1, 0)
        second = np.maximum(first @ self.weights2 + self.bias2, 0)
        return first, second, second @ self.weights3 + self.bias3

    def values(self, pooled: Floats) -> Floats:
        """A row of WIN and SHARE for each row of `pooled`."""
        return sigmoid(self.layers(pooled)[-1])


def sigmoid(logits: Floats) -> Floats:
    shares: Floats = 1 / (1 + np.exp(-np.maximum(logits, -30)))
    return shares


def logit(share: float) -> float:
    return math.log((share + 1e-7) / (1 - share + 1e-7))


class Weights(NamedTuple):
    net: Net
    calibration: Floats = UNCALIBRATED
    """The net learns from a quicker, weaker player than the expert. These factors turn its chances into true ones."""

    def chance(self, win: float, calls_left: int) -> float:
        return float(sigmoid(calibration_terms(win, calls_left) @ self.calibration))

    def save(self, path: Path) -> None:
        arrays = {name: array.astype(np.float16) for name, array in self.net._asdict().items()}
        draft = path.with_suffix(".part.npz")
        np.savez_compressed(draft, allow_pickle=False, format=FORMAT, calibration=self.calibration, **arrays)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path, allow_pickle=False) as arrays:
            if arrays.get("format") != FORMAT:
                raise NumericaError(f"{path} does not hold weights of format {FORMAT}. Train them again.")
            factors = arrays["calibration"]  # A term for which a file has none counts for nothing.
            net = Net(*(arrays[name].astype(np.float32) for name in Net._fields))
            return cls(net, np.pad(factors, (0, len(UNCALIBRATED) - len(factors))))


def calibration_terms(win: float, calls_left: int) -> Floats:
    """The last lets the curve bend at even odds. Without it, middling chances come out high and good ones low."""
    odds, left = logit(win), calls_left / SLOTS
    return np.array([odds, 1, left, odds * left, max(odds, 0)], np.float32)


@cache
def shipped(rules: RuleSet) -> Weights | None:
    path = WEIGHTS / f"{rules.game}.npz"
    return Weights.load(path) if path.exists() else None
