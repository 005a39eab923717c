"""Fitting the net: cross-entropy on both outputs, and Adam."""

from itertools import pairwise

import numpy as np

from numerica_server.strategy.feature_rows import BLANK, ROWS
from numerica_server.strategy.neural_net import Floats, Net, sigmoid
from numerica_server.strategy.slots import SLOTS
from numerica_server.strategy.training.features import BOARD, CELLS, GROUPS, WIDTH, add, describe, pack, pool
from numerica_server.strategy.training.jit import Ints, aligned_zeros, jit
from numerica_server.strategy.training.plans import trace_waits

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


def new_net(random: np.random.Generator) -> Net:
    embedding = aligned_zeros(ROWS, WIDTH)
    embedding[BLANK + 1 :] = random.normal(0, 0.02, (ROWS - 1, WIDTH))
    arrays = []
    for inputs, outputs in pairwise([WIDTH, 64, 32, 2]):
        arrays += [random.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    return Net(embedding, *(array.astype(np.float32) for array in arrays))


class Learner:
    """Changes the net in place. `numbers` gives the number of each slot, less one."""

    def __init__(self, net: Net, numbers: Ints) -> None:
        self._net, self._numbers = net, numbers
        self._means, self._squares = ([np.zeros_like(array) for array in net] for _ in range(2))
        self._steps = 0

    def learn(self, plans: Ints, targets: Floats, rate: float) -> None:
        self._steps += 1
        unbiased = rate * (1 - BETA2**self._steps) ** 0.5 / (1 - BETA1**self._steps)
        for arrays in zip(self._net, self.gradient(plans, targets), self._means, self._squares, strict=True):
            weights, gradient, mean, square = map(np.atleast_2d, arrays)
            _adam(weights, gradient, mean, square, unbiased)

    def gradient(self, plans: Ints, targets: Floats) -> Net:
        net = self._net
        cells, counts = np.empty((len(plans), CELLS), np.int32), np.empty(len(plans), np.int32)
        _describe_all(plans, self._numbers, cells, counts, np.empty(SLOTS, np.int32), np.empty((4, 4), np.int32))
        sums, pooled = aligned_zeros(len(plans), GROUPS, WIDTH), aligned_zeros(len(plans), WIDTH)
        _embed(net.embedding, cells, counts, sums, pooled)
        first, second, logits = net.layers(pooled)
        d_logits = (sigmoid(logits) - targets) / np.float32(len(plans))
        d_second = d_logits @ net.weights3.T * (second > 0)
        d_first = d_second @ net.weights2.T * (first > 0)
        d_embedding = aligned_zeros(ROWS, WIDTH)
        _spread(d_first @ net.weights1.T, cells, counts, sums, d_embedding)
        slopes = [d_embedding]
        for inputs, d_outputs in (pooled, d_first), (first, d_second), (second, d_logits):
            slopes += [inputs.T @ d_outputs, d_outputs.sum(axis=0)]
        return Net(*slopes)


@jit
def _describe_all(plans: Ints, numbers: Ints, cells: Ints, counts: Ints, waits: Ints, scratch: Ints) -> None:
    for index in range(len(plans)):
        trace_waits(plans[index], waits, scratch)
        describe(plans[index], waits, numbers, cells[index])
        counts[index] = pack(cells[index])


@jit
def _embed(embedding: Floats, cells: Ints, counts: Ints, sums: Floats, pooled: Floats) -> None:
    for index in range(len(cells)):
        for cell in cells[index, : counts[index]]:
            add(sums[index, cell & 7], embedding[cell >> 3])
        pool(sums[index], pooled[index])


@jit
def _spread(d_pooled: Floats, cells: Ints, counts: Ints, sums: Floats, d_embedding: Floats) -> None:
    """Carry the gradient back to the rows. It overwrites `sums` on its way."""
    for index in range(len(cells)):
        groups = sums[index]
        for column in range(4):
            for unit in range(WIDTH):
                active = groups[BOARD, unit] + groups[column, unit] > 0
                groups[column, unit] = d_pooled[index, unit] * np.float32(active)
        for unit in range(WIDTH):
            groups[BOARD, unit] = groups[0, unit] + groups[1, unit] + groups[2, unit] + groups[3, unit]
        for cell in cells[index, : counts[index]]:
            add(d_embedding[cell >> 3], groups[cell & 7])


@jit
def _adam(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """Rows with no gradient keep their weights and their moments."""
    # Keeps the moments of idle units from fading into denormal numbers, which are slow.
    tiny = np.float32(1e-18)
    for row in range(len(weights)):
        size = np.float32(0)
        for unit in range(weights.shape[1]):
            size += abs(gradient[row, unit])
        if size == 0:
            continue
        for unit in range(weights.shape[1]):
            slope = gradient[row, unit] + tiny
            mean[row, unit] += np.float32(1 - BETA1) * (slope - mean[row, unit])
            square[row, unit] += np.float32(1 - BETA2) * (slope * slope + tiny - square[row, unit])
            spread = np.sqrt(square[row, unit]) + np.float32(EPSILON)
            weights[row, unit] -= np.float32(rate) * mean[row, unit] / spread
