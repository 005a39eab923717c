"""A training schedule: self-play and learning by turns, while the learning rate falls."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.neural_net import Net
from numerica_server.strategy.training.jit import Ints, aligned_zeros
from numerica_server.strategy.training.learning import Learner, new_net
from numerica_server.strategy.training.options import Tables
from numerica_server.strategy.training.selfplay import SelfPlay

BATCH = 512


class Schedule(NamedTuple):
    iterations: int
    first_rate: float
    last_rate: float


SCHEDULES = {
    "numerica": (
        Schedule(7820, 1.6e-3, 8.686e-4),
        Schedule(2600, 7e-4, 1e-5),
        Schedule(19_600, 7e-4, 2.135e-4),
        Schedule(4500, 2e-4, 2e-6),
    )
}
DEFAULT_SCHEDULES = (Schedule(10_000, 1.6e-3, 1e-5), Schedule(14_000, 7e-4, 5e-6))


def iterations(rules: RuleSet, schedule: Schedule, seed: int, start: Net | None) -> Iterator[tuple[Net, Ints]]:
    """After each iteration, yield the net and the scores of the iteration's fresh rounds."""
    random = np.random.default_rng(seed)
    net = new_net(random) if start is None else _aligned(start)
    self_play, learner = SelfPlay(rules, net, random), Learner(net, Tables.of(rules).numbers)
    for done in range(schedule.iterations):
        plans, targets, scores = self_play.iteration()
        rate = schedule.first_rate + (schedule.last_rate - schedule.first_rate) * done / schedule.iterations
        for batch in np.array_split(random.permutation(len(plans)), len(plans) // BATCH):
            learner.learn(plans[batch], targets[batch], rate)
        yield net, scores


def _aligned(net: Net) -> Net:
    embedding = aligned_zeros(*net.embedding.shape)
    embedding[:] = net.embedding
    return net._replace(embedding=embedding)
