import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paris_tui.engine.arrays import blocks, generator, sample, scatter
from paris_tui.engine.model.sparse import PADDING, SparseRows
from paris_tui.engine.scale import Scale


def contents(rows):
    return [list(zip(*rows.row(n), strict=True)) for n in range(len(rows.counts))]


def test_rows_grow_and_a_copy_keeps_what_it_had(rng):
    rows = SparseRows(np.array([2, 0, 2]), np.array([5, 6, 7]), np.array([1.0, 2, 3]), 4)
    expected = [[(6, 2)], [], [(5, 1), (7, 3)], []]
    earlier, was = copy.deepcopy(rows), copy.deepcopy(expected)
    for _ in range(100):  # far enough to outgrow the store
        batch = rng.integers(3, size=60), rng.integers(99, size=60), rng.random(60)
        rows.add(*batch)
        for row, other, value in zip(*batch, strict=True):
            expected[row].append((other, value))
    assert (contents(rows), contents(earlier)) == (expected, was)

    others, values = earlier.padded(np.array([2, 1, 0]))
    assert others.tolist() == [[5, 7], [PADDING, PADDING], [6, PADDING]]
    assert values.tolist() == [[1, 3], [0, 0], [2, 0]]
    flat = earlier.flat(np.array([2, 1, 0]))
    assert [each.tolist() for each in flat] == [[0, 0, 2], [5, 7, 6], [1, 3, 2]]


@given(st.lists(st.integers(0, 100_000), max_size=200))
def test_blocks_hold_each_row_once_within_the_budget(widths):
    widths = np.array(widths, int)
    groups = list(blocks(widths, 50_000))
    assert sorted(row for group in groups for row in group) == list(range(len(widths)))
    assert all(len(g) == 1 or len(g) * widths[g].max() <= 50_000 for g in groups)


@pytest.mark.parametrize("share", [0, 1e-300, 0.01, 0.3, 1])
def test_a_sample_has_its_share(share):
    drawn = sample(100_000, share, generator(0, "test"))
    assert len(drawn) == len(set(drawn) & set(range(100_000)))
    assert len(drawn) / 100_000 == pytest.approx(share, abs=0.004)


def test_scatter_is_uniform_and_repeats():
    keys = 7, np.arange(100)[:, None], np.arange(200)
    assert np.array_equal(scatter(*keys), scatter(*keys))
    assert np.histogram(scatter(*keys), 4, (0, 1))[0] == pytest.approx([5000] * 4, rel=0.05)
    assert abs(np.corrcoef(scatter(*keys)[:-1].ravel(), scatter(*keys)[1:].ravel())[0, 1]) < 0.03


@pytest.mark.parametrize(("low", "high"), [(1, 5), (0.5, 5), (0, 10), (-10, 10), (0, 0.7), (0, 1)])
def test_a_scale_maps_onto_1_to_10_and_back(low, high):
    scale = Scale(low, high)
    own = np.linspace(low, high, 9).round(6)
    assert scale.inward(own)[[0, 4, 8]].tolist() == [1, 5.5, 10]
    assert scale.outward(scale.inward(own)).tolist() == own.tolist()


def test_a_threshold_moves_the_like():
    assert Scale(1, 5, threshold=4).like == 7.75
