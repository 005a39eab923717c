import numpy as np
import pytest

from numerica_protocol.errors import NumericaError
from numerica_server.strategy.feature_rows import ROWS
from numerica_server.strategy.neural_net import WEIGHTS, Weights, shipped


def test_the_shipped_weights_are_small_and_fit_the_features(rules):
    assert (WEIGHTS / f"{rules.game}.npz").stat().st_size < 2_000_000
    assert len(shipped(rules).net.embedding) == ROWS


def test_calibrated_chances_keep_their_order(rules):
    for calls_left in 1, rules.calls:
        chances = [shipped(rules).chance(win, calls_left) for win in (0, 0.01, 0.5, 0.99, 1)]
        assert chances == sorted(set(chances))


def test_weights_of_another_format_are_refused(tmp_path):
    np.savez(tmp_path / "later.npz", format=2)
    with pytest.raises(NumericaError, match="format 1"):
        Weights.load(tmp_path / "later.npz")
