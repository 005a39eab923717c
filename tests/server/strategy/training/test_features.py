import numpy as np
import pytest

from numerica_server.strategy import features
from numerica_server.strategy.feature_rows import FLOOR, ROWS
from numerica_server.strategy.initial_plans import adapted
from numerica_server.strategy.neural_net import shipped
from numerica_server.strategy.plans import Draft, Plan, trace_waits
from numerica_server.strategy.training import features as kernels
from numerica_server.strategy.training import plans as arrays
from numerica_server.strategy.training.options import Tables


def as_array(plan):
    array = np.array([arrays.UNASSIGNED] * 52 + [FLOOR] * 4 + list(plan.heights), np.int32)
    for column, slots in enumerate(plan.columns):
        for slot in slots:
            array[slot], array[arrays.END + column] = array[arrays.END + column], slot
    return array


def described(rules, plan):
    waits, cells = np.empty(52, np.int32), np.empty(kernels.CELLS, np.int32)
    lost = arrays.trace_waits(as_array(plan), waits, np.empty((4, 4), np.int32))
    kernels.describe(as_array(plan), waits, Tables.of(rules).numbers, cells)
    return lost, cells


@pytest.fixture
def plans(careless, rules):
    return [adapted(Plan.of([], [[]] * 4), careless(calls, calls)) for calls in range(rules.calls + 1)]


def test_training_and_play_see_the_same_features(rules, plans):
    losts, waits = zip(*map(trace_waits, plans), strict=True)
    owners, keys = features.features(rules, plans, waits)
    assert min(losts) == 0 < max(losts)
    for index, plan in enumerate(plans):
        lost, cells = described(rules, plan)
        assert lost == losts[index]
        assert sorted((cell & 7) * ROWS + (cell >> 3) for cell in cells if cell) == sorted(keys[owners == index])


def test_sums_that_are_updated_from_plan_to_plan_match_those_of_play(rules, plans):
    embedding, some = shipped(rules).net.embedding, plans[::20]
    summed, changes = np.zeros((2, kernels.CELLS), np.int32)
    sums, pooled = np.zeros((5, kernels.WIDTH), np.float32), np.zeros((len(some), kernels.WIDTH), np.float32)
    for plan, row in zip(some, pooled, strict=True):
        kernels.update(embedding, described(rules, plan)[1], summed, sums, changes)
        kernels.pool(sums, row)
    expected = features.pooled(embedding, rules, some, [trace_waits(plan)[1] for plan in some])
    np.testing.assert_allclose(pooled, expected, atol=1e-3)


def test_training_and_play_make_the_same_trades(rules, plans):
    draft = Draft(plans[20])
    for pair in draft.trades(rules):
        array = as_array(draft.plan)
        arrays.trade(array, *pair)
        assert array.tolist() == as_array(draft.traded(*pair).carried_out()).tolist()
