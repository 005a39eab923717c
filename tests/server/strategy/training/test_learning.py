import numpy as np
import pytest

from numerica_server.strategy.feature_rows import LENGTH
from numerica_server.strategy.features import pooled
from numerica_server.strategy.plans import Plan, trace_waits
from numerica_server.strategy.training.learning import Learner, new_net
from numerica_server.strategy.training.options import Tables
from numerica_server.strategy.training.plans import empty_plan
from tests.support.games import CALCULATION

EMPTY = Plan.of([1] * 4, [[]] * 4)
TARGETS = np.array([[1, 0.9]], np.float32)


def loss(net):
    values = net.values(pooled(net.embedding, CALCULATION, [EMPTY], [trace_waits(EMPTY)[1]]))
    return -np.sum(TARGETS * np.log(values) + (1 - TARGETS) * np.log(1 - values))


def test_the_gradient_is_the_slope_of_the_loss_and_learning_lowers_it():
    net, plans = new_net(np.random.default_rng(1)), empty_plan(CALCULATION)[None]
    learner = Learner(net, Tables.of(CALCULATION).numbers)
    gradient, before = learner.gradient(plans, TARGETS), loss(net)
    assert gradient.embedding[LENGTH].any()
    for name, slope in gradient._asdict().items():
        nudged = net._replace(**{name: getattr(net, name) + 1e-4 * slope / np.sum(slope**2)})
        assert loss(nudged) - before == pytest.approx(1e-4, rel=0.05)
    learner.learn(plans, TARGETS, rate=1e-3)
    assert loss(net) < before
