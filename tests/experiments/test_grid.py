from pathlib import Path

import pytest

from paris_tui.errors import ParisError
from paris_tui.experiments.baseline import Baseline
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.values import parse_list


def test_lists_and_ranges():
    assert parse_list("discovery", "0:0.4:0.1, 1") == [0, 0.1, 0.2, 0.3, 0.4, 1]
    assert parse_list("rank", "2:7:2") == [2, 4, 6]
    assert parse_list("phi", "classifier,0.9") == [None, 0.9]
    assert parse_list("recommender", "nmf, mine:Best") == ["nmf", "mine:Best"]


def test_a_file_with_a_comma_in_its_name_is_one_world():
    Path("class, spring.csv").touch()
    assert parse_list("world", "class, spring.csv") == ["class, spring.csv"]


def test_an_option_multiplies_only_the_cells_it_applies_to():
    given = {"world": ["paper", "a.csv"], "gap": [1.0, 3.0], "min_ratings": [5], "sheet": "B"}
    cells = Grid.of(given, 1).cells
    assert [(c.world, c.gap, c.min_ratings, c.sheet) for c in cells] == [
        ("paper", 1, 1, None),
        ("paper", 3, 1, None),
        ("a.csv", 2, 5, "B"),
    ]
    cells = Grid.of({"solver": ["fast", "sgd"], "learning_rate": [0.001, 0.002]}, 1).cells
    assert [c.solver for c in cells] == ["fast", "sgd", "sgd"]


def test_an_option_that_applies_nowhere_is_refused():
    with pytest.raises(ParisError, match="--min-ratings does not apply"):
        Grid.of({"min_ratings": [2, 3]}, 1)


def test_a_repeated_value_runs_once_and_seeds_count_up():
    grid = Grid.of({"discovery": [0.5, 0.5], "seed": 7}, 3)
    assert (len(grid.cells), list(grid.seeds), grid.varied) == (1, [7, 8, 9], {})


@pytest.mark.parametrize(
    ("text", "partners"),
    [
        (None, [2, 3, None, None]),
        ("paris", [None, None, 0, 1]),
        ("lambda=0", [None, 0, None, 2]),
        ("recommender=nmf, --lambda=0", [2, 2, None, 2]),
    ],
)
def test_each_cell_meets_the_baseline_that_is_otherwise_the_same(text, partners):
    grid = Grid.of({"recommender": ["paris", "nmf"], "discovery": [0.0, 1.0]}, 1)
    assert Baseline.of(text, grid).partners(grid) == partners


def test_a_baseline_gap_leaves_real_ratings_uncompared():
    grid = Grid.of({"world": ["paper", "a.csv"], "gap": [1.0, 3.0]}, 1)
    assert Baseline.of("gap=1", grid).partners(grid) == [None, 0, None]
