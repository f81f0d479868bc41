"""What docs/paper.md says is reproduced."""

from dataclasses import replace

import numpy as np
import pytest

from paris_tui.experiments.cores import Cores
from paris_tui.experiments.paper.table import reproduce, table_sweep
from paris_tui.experiments.paper.traces import EPOCHS, trace
from paris_tui.experiments.sweep import Sweep
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import run


def test_the_dial_at_one_shows_the_opposite_view_and_nmf_never_does():
    grid = table_sweep(Settings(steps=5), seeds=6).grid
    cells = [c for c in grid.cells if c.recommender == "nmf" or (c.discovery, c.phi) == (1, 0.9)]
    rows = reproduce(Sweep(replace(grid, cells=cells)), Cores(1), lambda done, total: None)
    assert [row["scenario"] for row in rows] == ["a", "a", "b", "b"]
    for nmf, paris in (rows[:2], rows[2:]):
        assert (nmf["ovhr_tk"], nmf["ovhr_u"], nmf["p_value"]) == (0, 0, None)
        assert 0.2 < paris["ovhr_tk"] < 0.8
        assert paris["p_value"] <= 0.05


def test_a_trace_is_an_autoplay_and_each_thread_descends_from_its_own_start():
    options = {"solver": "sgd", "user": "1", "discovery": 1, "steps": 3}
    settings = Settings(**options)
    traced, (summary, _) = trace(load_world(settings), settings), run(**options)
    assert traced.mse_test[-1] == summary["mse_test"]
    assert (traced.camps == -1).mean() == pytest.approx(summary["ovhr_tk"])
    assert traced.picked.sum(1).tolist() == [1, 1, 1]
    assert traced.threads.shape == (3, EPOCHS + 1)
    assert (traced.threads[:, -1] < traced.threads[:, 0] / 4).all()
    assert len(np.unique(traced.threads[:, 0].round(3))) == 3
