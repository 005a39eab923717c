import numpy as np
import pytest

from numerica_server.strategy.neural_net import Weights, calibration_terms
from numerica_server.strategy.training.calibration import fit


def test_the_fit_turns_the_nets_chances_into_the_shares_that_were_won():
    won = {0.2: 50, 0.5: 80}
    samples = [(calibration_terms(win, 20), n % 100 < won[win]) for win in won for n in range(1000)]
    weights = Weights(None, fit(samples))
    assert [weights.chance(win, 20) for win in won] == pytest.approx([0.5, 0.8], abs=0.01)
    assert np.array_equal(fit([]), Weights(None).calibration)
