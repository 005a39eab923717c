from collections import Counter

import pytest

from numerica_server.strategy.simulation import Results


@pytest.mark.parametrize(
    ("won", "lost", "interval"), [(50, 50, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 0, (0.7225, 1))]
)
def test_the_interval_is_wilsons(won, lost, interval):
    assert Results(52, Counter({52: won, 30: lost})).interval == pytest.approx(interval, abs=1e-4)
