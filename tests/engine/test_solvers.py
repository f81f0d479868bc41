import copy

import numpy as np
import pytest
from scipy.optimize import nnls

from paris_tui.engine.model.factors import Model
from paris_tui.engine.model.fast import Fast
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.least_squares import (
    by_elimination,
    by_equations,
    by_lapack,
    by_one_rating,
    by_ratings,
    nonnegative,
)
from paris_tui.engine.model.objective import Objective
from paris_tui.engine.model.sgd import Sgd, descend
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.simulation import Simulation
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import run
from tests.support import DATA, needs_data

BOWLING_GREEN = DATA / "polis" / "american-assembly.bowling-green"
FILMS = DATA / "movietweetings" / "100K"


def fitted(solver, known, *arguments):
    model = solver(Objective(known, "blend"), *arguments)
    model.fit()
    return model


@pytest.mark.parametrize("rank", [1, 5, 20])
def test_least_squares_agrees_with_scipy_from_any_guess(rank, rng):
    a, b = rng.random((200, 30, rank)) + 1, rng.normal(1, 3, (200, 30, 1))
    expected = [nnls(each, side[:, 0])[0] for each, side in zip(a, b, strict=True)]
    for guess in (0, 0.5, 1):
        x = nonnegative(
            a.mT @ np.concatenate([a, b], 2), rng.random((200, rank, 1)) < guess, by_equations
        )
        np.testing.assert_allclose(x[..., 0], expected, atol=1e-8)


@pytest.mark.parametrize("rank", [1, 5, 12])
def test_elimination_agrees_with_lapack(rank, rng):
    a, free = rng.random((50, 30, rank + 1)), rng.random((50, rank, 1)) < 0.7
    equations = a[..., :-1].mT @ a
    np.testing.assert_allclose(by_elimination(equations, free), by_lapack(equations, free), 0, 1e-9)


@pytest.mark.parametrize(("solve", "width"), [(by_ratings, 4), (by_one_rating, 1)])
def test_solving_by_ratings_agrees_with_the_normal_equations(solve, width, rng):
    lines, centre, free = rng.random((50, width, 21)), rng.random(20), rng.random((50, 20, 1)) < 0.7
    equations = lines[..., :-1].mT @ lines + 3 * np.column_stack([np.eye(20), centre])
    np.testing.assert_allclose(
        solve(centre, np.full(20, 3), lines, free), by_lapack(equations, free), 0, 1e-9
    )


def test_a_lopsided_world_is_fitted_in_few_sweeps():
    settings = Settings(n_users=3000, n_items=30, known=0.4)
    model = Fast(Objective(Simulation(load_world(settings), settings).state.known, "plain"), 5)
    model.converge(most=20)
    assert gain_from_ten_sweeps(model) < 0.02


@pytest.mark.parametrize(("solver", "tuning", "error"), [(Fast, 0, 0.01), (Sgd, 0.01, 0.1)])
def test_a_low_rank_matrix_is_recovered(solver, tuning, error, rng):
    matrix = rng.uniform(0.8, 2.2, (40, 2)) @ rng.uniform(0.8, 2.2, (2, 60))
    users, items = np.nonzero(rng.random(matrix.shape) < 0.7)
    model = fitted(solver, Known(users, items, matrix[users, items], matrix.shape), 2, tuning)
    assert np.mean((model.p @ model.q.T - matrix) ** 2) < error < matrix.var() / 10


@pytest.mark.parametrize("discovery", [0, 0.5, 1])
def test_fast_with_no_ridge_is_no_worse_than_sgd(make_known, discovery):
    known = make_known(discovery=discovery)
    fast, sgd = fitted(Fast, known, 5, 0), fitted(Sgd, known, 5)
    for _ in range(60):
        sgd.epoch()
    assert fast.objective.value(fast.p, fast.q) <= sgd.objective.value(sgd.p, sgd.q)
    assert min(each.min() for each in (fast.p, fast.q, sgd.p, sgd.q)) >= 0


def test_sgds_groups_equal_one_update_at_a_time(make_known):
    known = make_known(discovery=0.5)
    model = Sgd(Objective(known, "blend"), 5)
    slow = copy.deepcopy(model)
    model.epoch()
    users, items, ratings = known.ratings()
    moved, _ = slow.objective.terms(ratings, known.discovery[users], items)
    for n in np.concatenate(slow._independent(users, items)):
        u, i = users[n], items[n]
        slow.p[u], slow.q[i] = descend(slow.p[u], slow.q[i], ratings[n], moved[n], 0.5, 0.01)
    np.testing.assert_allclose(model.p, slow.p)
    np.testing.assert_allclose(model.q, slow.q)


@pytest.mark.parametrize("rate", [0.1, 0.3, 1, 10])
def test_a_diverging_sgd_is_an_error(rate):
    with pytest.raises(ParisError, match="diverged at --learning-rate"):
        run(solver="sgd", learning_rate=rate, user="1", steps=2)


def gain_from_ten_sweeps(model):
    model = copy.deepcopy(model)
    before = model.loss()
    for _ in range(10):
        model.converge(most=1)
    return 1 - model.loss() / before


@pytest.mark.parametrize(
    "options",
    [
        {"discovery": 0.5, "steps": 60},
        {"discovery": 1, "order": "round", "steps": 60},
        {"discovery": 1, "scenario": "b", "n_users": 50, "steps": 8},
        {"recommender": "explore", "discovery": 1, "known": 0.1},
        {"discovery": 1, "n_users": 3600, "n_items": 16, "known": 0.6, "top_k": 1, "steps": 1},
        pytest.param({"world": DATA / "voteview", "discovery": 1, "steps": 80}, marks=needs_data),
        pytest.param({"world": BOWLING_GREEN, "discovery": 1, "steps": 6}, marks=needs_data),
        pytest.param(
            {"world": FILMS, "discovery": 0.5, "known": 0.8, "top_k": 2}, marks=needs_data
        ),
    ],
)
def test_the_shortcuts_keep_the_objective_within_two_percent(options, monkeypatch):
    settings = Settings(**options)
    simulation = Simulation(load_world(settings), settings)
    gains = [gain_from_ten_sweeps(simulation.state.recommender.factor_model())]
    learn = Model.learn

    def checked(model, users, items):
        learn(model, users, items)
        last_before_a_sweep = model.objective.changes + len(users) >= model._sweep_at
        if last_before_a_sweep or (settings.scenario == "b" and users[0] % 25 == 0):
            gains.append(gain_from_ten_sweeps(model))

    monkeypatch.setattr(Model, "learn", checked)
    list(Autoplay(simulation))
    assert len(gains) > 2 and 0 < max(gains) <= 0.02
