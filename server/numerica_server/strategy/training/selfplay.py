"""Self-play: many rounds in step with each other, which yield plans and what each turned out to be worth."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.neural_net import WIN, Floats, Net
from numerica_server.strategy.slots import PLACES, SLOTS
from numerica_server.strategy.training.jit import Ints
from numerica_server.strategy.training.options import MOST, Options, Tables, adopt_best, list_placings, list_trades
from numerica_server.strategy.training.plans import HEIGHTS, UNASSIGNED, empty_plan

Flags = NDArray[np.bool_]

BOARDS = 128
FRESH = 48
"""Boards that start empty. The others go on from plans of the rounds before whose outcome was most in doubt."""
SLOPPY = 12
"""The last of the fresh boards slip now and then, so that the net also meets boards like people's."""
SLIPS = 0.15
TRADES = 2
SETBACK = 0.1
"""A call that costs this much chance is answered by trying every trade."""
LAMBDA = 0.65


class Batch(NamedTuple):
    plans: Ints
    targets: Floats
    scores: Ints
    """Of the rounds that were played from the start without slips."""


class SelfPlay:
    def __init__(self, rules: RuleSet, net: Net, random: np.random.Generator, boards: int = BOARDS) -> None:
        self._rules, self._net, self._random = rules, net, random
        self._tables = Tables.of(rules)
        self._options = Options.room_for(boards)
        self._starts = np.tile(empty_plan(rules), (boards, 1))

    def iteration(self) -> Batch:
        # The weights have changed since these were summed.
        self._options.summed[:] = self._options.sums[:] = 0
        calls = self._shuffled_calls()
        plans = np.empty((len(calls), *self._starts.shape), np.int32)
        values = np.empty((*calls.shape, 2), np.float32)
        slips = np.zeros(calls.shape, np.bool_)
        slips[:-1, FRESH - SLOPPY : FRESH] = self._random.random(slips[:-1, FRESH - SLOPPY : FRESH].shape) < SLIPS
        for step, numbers in enumerate(calls):
            plans[step] = plans[step - 1] if step else self._starts
            values[step] = self._take(numbers, plans[step], values[step - 1, :, WIN] if step else 0, slips[step])
        scores = SLOTS - self._options.lost
        values[-1] = np.column_stack([scores == SLOTS, scores / SLOTS])
        played = calls[:-1] >= 0
        batch = Batch(plans[:-1][played], _returns(values, slips)[played], scores[: FRESH - SLOPPY])
        self._choose_starts(batch.plans, values[:-1][played][:, WIN])
        return batch

    def _shuffled_calls(self) -> Ints:
        """A row for each call. A board that is already under way sits out the first, so that all end together."""
        heights = np.repeat(self._starts[:, HEIGHTS:], PLACES, axis=1)
        is_open = (self._starts[:, :SLOTS] == UNASSIGNED) & (np.arange(SLOTS) % PLACES >= heights)
        order = np.argsort(self._random.random(is_open.shape) + is_open, axis=1)
        calls = np.take_along_axis(np.where(is_open, self._tables.numbers, -1), order, axis=1)
        return np.ascontiguousarray(calls.T[-self._rules.calls :], np.int32)

    def _take(self, numbers: Ints, plans: Ints, chances: Floats | float, slips: Flags) -> Floats:
        """Play one call on `plans`, and return the values of the best choices, even where a board slips."""
        net, options = self._net, self._options
        best = np.full((len(plans), 2), -1, np.float32)
        list_placings(net.embedding, self._tables, plans, numbers, options)
        self._adopt(plans, best)
        slipped = options.plans[self._random.integers(options.starts[:-1][slips], options.starts[1:][slips])]
        tries = np.where(chances - best[:, WIN] > SETBACK, MOST, TRADES) * (numbers >= 0)
        order = self._random.permutation(MOST).astype(np.int32)
        list_trades(net.embedding, self._tables, plans, tries.astype(np.int32), order, options)
        self._adopt(plans, best)
        plans[slips] = slipped
        return best

    def _adopt(self, plans: Ints, best: Floats) -> None:
        options = self._options
        adopt_best(options, self._net.values(options.pooled[: options.starts[-1]]), plans, best)

    def _choose_starts(self, plans: Ints, chances: Floats) -> None:
        doubt = chances.astype(float) * (1 - chances) + 1e-3
        self._starts[FRESH:] = self._random.choice(plans, len(self._starts[FRESH:]), p=doubt / doubt.sum())


def _returns(values: Floats, slips: Flags) -> Floats:
    """TD(lambda) targets for the plans after all calls but the last. What follows a slip says nothing of the past."""
    returns = np.empty_like(values[:-1])
    ahead = values[-1]
    for step in reversed(range(len(returns))):
        returns[step] = ahead
        ahead = values[step] + np.float32(LAMBDA) * (ahead - values[step]) * ~slips[step, :, None]
    return returns
