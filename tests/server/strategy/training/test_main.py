import os
import shutil

import numpy as np
import pytest

from numerica_server.strategy.neural_net import WEIGHTS, Weights, shipped
from numerica_server.strategy.training.__main__ import main
from tests.support.games import CALCULATION


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())


def test_without_numba_it_says_what_to_install(tmp_path):
    with pytest.raises(SystemExit, match=r"pip install -e '\.\[train\]'"):
        main(["numerica", "--out", str(tmp_path / "weights.npz")])


def test_a_place_that_cannot_be_written_is_refused_at_once(tmp_path):
    with pytest.raises(SystemExit, match="Cannot write"):
        main(["numerica", "--out", str(tmp_path / "missing" / "weights.npz")])


def test_a_game_that_the_net_does_not_fit_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="needs a game of 52 counters"):
        main(["junior", "--out", str(tmp_path / "weights.npz")])


def test_calibrating_keeps_the_net(tmp_path, capsys):
    path = shutil.copy(WEIGHTS / "calculation.npz", tmp_path / "weights.npz")
    main(["calculation", "--from-stage", "3", "--rounds", "2", "--out", str(path)])
    before, after = shipped(CALCULATION), Weights.load(path)
    assert all(map(np.array_equal, before.net, after.net))
    assert not np.array_equal(before.calibration, after.calibration)
    assert "100%" in capsys.readouterr().out
