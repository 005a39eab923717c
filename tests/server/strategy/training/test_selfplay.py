import numpy as np

from numerica_server.strategy.neural_net import shipped
from numerica_server.strategy.training.plans import HEIGHTS, UNASSIGNED
from numerica_server.strategy.training.selfplay import SelfPlay
from tests.support.games import CALCULATION


def test_an_iteration_has_the_plan_after_each_call_but_the_last_and_targets_that_lead_to_the_score():
    plans, targets, (score,) = SelfPlay(CALCULATION, shipped(CALCULATION).net, np.random.default_rng(1), 1).iteration()
    placed = (plans[:, :52] != UNASSIGNED).sum(axis=1) + plans[:, HEIGHTS:].sum(axis=1)
    assert placed.tolist() == list(range(5, 52))
    assert score == 52
    assert targets[-1].tolist() == [1, 1]
    assert 0.9 < targets[0, 0] < 1
