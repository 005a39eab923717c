"""A whole course of training: self-play and learning by turns, while the learning rate falls."""

from collections.abc import Iterator

import numpy as np

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.net import Net
from numerica_server.strategy.training.jit import Ints
from numerica_server.strategy.training.learning import Learner, new_net
from numerica_server.strategy.training.options import Tables
from numerica_server.strategy.training.selfplay import BOARDS, SelfPlay

BATCH = 512
FIRST_RATE, LAST_RATE = 1.6e-3, 1e-5


def course(rules: RuleSet, lessons: int, seed: int, boards: int = BOARDS) -> Iterator[tuple[Net, Ints]]:
    """After each lesson, yield the net and the scores of the lesson's fresh rounds."""
    random = np.random.default_rng(seed)
    net = new_net(random)
    self_play, learner = SelfPlay(rules, net, random, boards), Learner(net, Tables.of(rules).numbers)
    for done in range(lessons):
        plans, targets, scores = self_play.lesson()
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done / lessons
        for batch in np.array_split(random.permutation(len(plans)), max(len(plans) // BATCH, 1)):
            learner.learn(plans[batch], targets[batch], rate)
        yield net, scores
