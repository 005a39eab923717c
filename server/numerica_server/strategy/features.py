"""From many plans at once to the net's first layer, with NumPy alone. `feature_rows` lists the features."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from numerica_protocol.rules import RuleSet
from numerica_server.strategy import feature_rows as rows
from numerica_server.strategy.feature_rows import DEEPEST, FLOOR, LONGEST, LOST, NEVER, PAIRS, ROWS
from numerica_server.strategy.neural_net import Floats
from numerica_server.strategy.plans import Plan
from numerica_server.strategy.slots import PLACES, SLOTS, number_slots

Indices = NDArray[np.intp]
Features = tuple[Indices, Indices]
"""Which plans, and for each a key: group * ROWS + row. The groups are the four columns and BOARD."""

BOARD = 4 * ROWS

_FOUR = np.arange(4)
_SAFE = np.array(rows.SAFE)
# A byte for each column, so that one sum counts for all four.
_SAFE_BYTES = np.array([sum((~waits >> n & 1) << 8 * n for n in range(4)) for waits in range(NEVER + 1)], "<u4")
_TIGHT = 1 + ((_SAFE < 2) | (_SAFE == LOST))
_OPEN_KEYS = BOARD + rows.OPEN + np.arange(SLOTS) * 6
_CHOICE_KEYS = BOARD + rows.CHOICE + np.arange(PLACES) * 3**4
_HEIGHT_KEYS = BOARD + rows.HEIGHT + _FOUR * (PLACES + 1)
_LIMIT_KEYS = rows.LIMIT + _FOUR[:, None] * (PLACES + 1) + _FOUR * ROWS
_GROUP_STARTS = np.arange(6) * ROWS


def pooled(embedding: Floats, rules: RuleSet, plans: Sequence[Plan], waits: Sequence[bytearray]) -> Floats:
    """The plans of a turn share most of their rows, so one product over the rows in use beats summing plan by plan."""
    owners, keys = features(rules, plans, waits)
    in_use = np.zeros(_GROUP_STARTS[-1], np.bool_)
    in_use[keys] = True
    used = in_use.nonzero()[0]
    places = np.empty(len(in_use), np.intp)
    places[used] = np.arange(len(used))
    present = np.zeros((len(used), len(plans)), np.float32)
    present.ravel()[places[keys] * len(plans) + owners] = 1
    vectors, bounds = embedding.take(used % ROWS, axis=0), used.searchsorted(_GROUP_STARTS).tolist()
    sums = np.empty((5, len(plans), embedding.shape[1]), np.float32)
    for group in range(5):
        part = slice(bounds[group], bounds[group + 1])
        np.dot(present[part].T, vectors[part], out=sums[group])
    total: Floats = np.maximum(sums[:4] + sums[4], 0).sum(axis=0)
    return total


def features(rules: RuleSet, plans: Sequence[Plan], waits: Sequence[bytearray]) -> Features:
    """`waits` are those of `trace_waits`."""
    heights, assignments = (_array(part) for part in zip(*plans, strict=True))
    all_waits = slot_waits(waits)
    floors = (assignments == FLOOR).nonzero()[0]
    lengths = floors.copy()
    lengths[1:] -= floors[:-1] + 1
    piles = np.arange(len(floors)).repeat(lengths)
    places = (assignments != FLOOR).nonzero()[0]
    parts = [
        *_of_slots(rules, heights.reshape(-1, 4), lengths.reshape(-1, 4), all_waits, open_slots(plans)),
        *_of_counters(assignments, places, piles, floors[piles] - places, lengths[piles], all_waits),
    ]
    return np.concatenate([owners for owners, _ in parts]), np.concatenate([keys for _, keys in parts])


def slot_waits(waits: Sequence[bytearray]) -> Indices:
    """The waits of every slot. An open slot waits for whatever the slots below it wait for."""
    return np.maximum.accumulate(_array(waits).reshape(-1, 4, PLACES), axis=2).reshape(-1, SLOTS)


def open_slots(plans: Sequence[Plan]) -> NDArray[np.bool_]:
    heights, assignments = zip(*plans, strict=True)
    is_open = np.empty((len(plans), FLOOR + 1), np.bool_)
    is_open[:, :SLOTS] = (np.arange(PLACES) >= _array(heights)[:, None]).reshape(-1, SLOTS)
    is_open[np.arange(len(plans)).repeat(list(map(len, assignments))), _array(assignments)] = False
    return is_open[:, :SLOTS]


def _array(parts: Sequence[bytes | bytearray]) -> Indices:
    return np.frombuffer(b"".join(parts), np.uint8).astype(np.intp)


def _of_slots(
    rules: RuleSet, heights: Indices, lengths: Indices, waits: Indices, is_open: NDArray[np.bool_]
) -> Iterator[Features]:
    count = len(heights)
    yield is_open.nonzero()[0], (_OPEN_KEYS + _SAFE[waits])[is_open]
    limits = _SAFE_BYTES[waits].reshape(count, 4, PLACES).sum(axis=2, dtype="<u4").view(np.uint8).reshape(count, 4, 4)
    choices = (_TIGHT[waits] * is_open)[:, _slots_by_number(rules)] @ 3**_FOUR
    keys = (
        BOARD + rows.CALLS + is_open.sum(axis=1, keepdims=True),
        BOARD + rows.LOSS + (waits == NEVER).sum(axis=1, keepdims=True),
        _HEIGHT_KEYS + heights,
        _CHOICE_KEYS + choices,
        _FOUR * ROWS + rows.LENGTH + np.minimum(lengths, LONGEST),
        (_LIMIT_KEYS + limits).reshape(count, -1),
    )
    table = np.concatenate(keys, axis=1)
    yield np.arange(count).repeat(table.shape[1]), table.ravel()


def _of_counters(
    assignments: Indices, places: Indices, piles: Indices, levels: Indices, lengths: Indices, waits: Indices
) -> Iterator[Features]:
    """A counter's level is 1 if it is the first of its column."""
    owners, groups, slots = piles >> 2, (piles & 3) * ROWS, assignments[places]
    depths = np.minimum(lengths - levels, DEEPEST)
    yield owners, groups + rows.DEPTH + (slots * (DEEPEST + 1) + depths) * 6 + _SAFE[waits[owners, slots]]
    yield owners, groups + rows.LIES_ON + slots * (SLOTS + 1) + assignments[places + 1]
    over = groups + rows.OVER + slots * SLOTS
    for distance in range(2, PAIRS + 1):
        high = levels > distance
        yield owners[high], over[high] + assignments[places[high] + distance]


@cache
def _slots_by_number(rules: RuleSet) -> Indices:
    return np.array(list(number_slots(rules).values()))
