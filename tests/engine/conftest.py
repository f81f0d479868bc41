import numpy as np
import pytest

from paris_tui.engine.arrays import generator, sample
from paris_tui.engine.model.known import Known
from paris_tui.settings import Settings
from paris_tui.worlds import load_world


@pytest.fixture
def make_known():
    """The paper's starting ratings."""

    def make(gap=2.0, discovery=0.0, seed=0, **options):
        truth = load_world(Settings(gap=gap, seed=seed)).truth
        entries = truth.entries(sample(10_000, 0.3, generator(seed, "test")))
        return Known(*entries, (50, 200), discovery=discovery, seed=seed, **options)

    return make


@pytest.fixture
def rng():
    return np.random.default_rng(0)
