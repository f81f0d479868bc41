from dataclasses import replace

import numpy as np
import pytest

from paris_tui.engine.events import RATE, SIMULATED, START
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.scale import Scale
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import assert_same, patchy, recorded, run


@pytest.mark.parametrize("solver", ["fast", "sgd"])
def test_paris_at_zero_is_plain_nmf(solver):
    options = {"solver": solver, "steps": 4, "n_users": 20}
    assert_same(run(**options)[1], run(recommender="nmf", **options)[1], ("time", "recommender"))


@pytest.mark.parametrize("solver", ["fast", "sgd"])
def test_nmf_ignores_the_dial(solver):
    options = {"solver": solver, "recommender": "nmf", "scenario": "b", "user": "3"}
    turned, still = run(discovery=1, **options)[1], run(**options)[1]
    assert_same(turned, still, ("time", "discovery"), tolerance=1e-9)


@pytest.mark.parametrize("options", [{"recommender": "nmf"}, {"discovery": 0.2}])
def test_the_bubble(options):
    summary, _ = run(**options)
    assert summary["ovhr_tk"] < 0.01 and (summary["users"], summary["steps"]) == (50, 1500)


@pytest.mark.parametrize("options", [{}, {"scenario": "b"}, {"order": "round"}])
def test_the_dial_breaks_it(options):
    assert 0.2 < run(discovery=1, phi=0.9, **options)[0]["ovhr_tk"] < 0.8


def test_a_seed_decides_the_events():
    first = run(discovery=0.8, steps=5, seed=3)[1]
    assert_same(first, run(discovery=0.8, steps=5, seed=3)[1])
    assert not np.array_equal(first.item, run(discovery=0.8, steps=5, seed=4)[1].item)


def test_in_scenario_b_each_user_has_a_run_from_the_same_start():
    _, everyone = run(scenario="b", discovery=1, n_users=12)
    _, alone = run(scenario="b", discovery=1, n_users=12, user="7")
    assert np.array_equal(everyone.run, everyone.user)
    assert_same(everyone.take(everyone.user == 6), alone, ("time", "step", "run", "batch"))


@pytest.mark.parametrize("n_items", [120, 9000], ids=["one block", "several"])
def test_a_round_lists_what_each_user_would_get_alone(n_items):
    world = recorded(*patchy(n_items=n_items))
    simulation = Simulation(world, Settings(discovery=0.7))
    users = np.arange(1, 24)
    together = simulation.preview(users, np.full(23, 0.9))
    for row, user in enumerate(users):
        alone = simulation.preview(np.array([user]), np.array([0.9]))
        assert together.shown()[row].tolist() == alone.shown()[0].tolist()
        assert together.test_error[row] == pytest.approx(alone.test_error[0])
        assert together.train_error[row] == pytest.approx(alone.train_error[0])


@pytest.mark.parametrize("order", ["user", "round"])
def test_only_what_is_on_record_is_offered_and_users_stop_in_time(order):
    matrix, camps = patchy()
    summary, events = run(recorded(matrix, camps), order=order)
    assert not np.isnan(matrix[events.user[:, None], events.shown][events.shown >= 0]).any()
    rated = events.take(events.event == RATE)
    assert rated.rating == pytest.approx(matrix[rated.user, rated.item])
    assert len(set(zip(rated.user, rated.item, strict=True))) == rated.size

    starts = events.take(events.event == START)
    pools = starts.pool[starts.user.argsort()]
    expected = [min(30, max(0, pool - 9), -(-pool // 2)) for pool in pools]
    assert np.bincount(rated.user, minlength=24).tolist() == expected
    assert summary["never_started"] == expected.count(0) > 0
    assert summary["stopped_early"] == sum(0 < steps < 30 for steps in expected) > 0


def test_errors_and_the_pool_match_a_plain_calculation_on_the_worlds_own_scale():
    matrix, camps = patchy()
    simulation = Simulation(
        recorded(matrix, camps, Scale(1, 5)), Settings(discovery=0.6, user="u20")
    )
    (events,) = Autoplay(simulation)
    model, stars = simulation.state.recommender.factor_model(), 1 + (matrix[20] - 1) * 4 / 9
    errors = (1 + ((model.q @ model.p[20]).clip(1, 10) - 1) * 4 / 9 - stars) ** 2
    known = np.isin(np.arange(120), simulation.state.known.by_user.row(20)[0])
    assert events.mse_train[-1] == pytest.approx(errors[known].mean())
    assert events.mse_test[-1] == pytest.approx(np.nanmean(errors[~known]))
    pool = (~known | np.isin(np.arange(120), events.item)) & ~np.isnan(stars)
    opposite = pool & (camps.items == -camps.users[20])
    assert events.opposite_share[-1] == pytest.approx(opposite.sum() / pool.sum())
    assert events.opposite_baseline[-1] == pytest.approx(stars[opposite].mean())


def test_with_no_camps_ovhr_is_null():
    summary, _ = run(recorded(patchy()[0]), steps=3)
    assert summary["ovhr_tk"] is summary["opposite_share"] is None and summary["mse_test"] > 0


def test_the_dial_solves_the_users_vector_exactly_and_keeps_nothing():
    simulation = Simulation(load_world(Settings()), Settings())
    user, model = np.array([4]), simulation.state.recommender.factor_model()
    before = simulation.start(user, 0, SIMULATED), model.p.copy(), model.q.copy()
    turned = simulation.turn(user, 1, SIMULATED)
    _, items, targets = model.user_batch(user, np.ones(1))
    p, q = model.vectors(user, np.ones(1))[0], model.q[items[0]]
    slope = q.T @ (q @ p - targets[0]) + 3 * (p - model.users.centre)
    assert abs(slope[p > 0]).max() < 1e-8 and slope.min() > -1e-8
    back = simulation.turn(user, 0, SIMULATED)
    assert turned.items.tolist() != back.items.tolist() == before[0].items.tolist()
    assert np.array_equal(model.p, before[1]) and np.array_equal(model.q, before[2])


@pytest.mark.parametrize(
    "options",
    [
        {"n_users": 1},
        {"gap": 0},
        {"gap": 9},
        {"known": 0},
        {"rank": 1},
        {"rank": 30, "n_users": 4},
        {"top_k": 1},
        {"top_k": 60},
        {"phi": 0},
        {"phi": 1},
        {"threshold": 10},
        {"known": 0, "solver": "sgd", "n_users": 5},
    ],
    ids=str,
)
def test_degenerate_settings_work(options):
    summary, events = run(**{"discovery": 1, "steps": 3, "n_users": 10, **options})
    assert summary["steps"] > 0 and np.isfinite(events.shown_predicted).all()
    assert 0 <= summary["mse_test"] <= 81


def test_equal_ratings_are_predicted():
    assert run(recorded(np.full((6, 40), 7.0)), discovery=1)[0]["mse_test"] < 1e-3


@pytest.mark.parametrize("options", [{"n_items": 1}, {"known": 1}, {"top_k": 100}], ids=str)
def test_when_nobody_can_take_a_step_it_says_why(options):
    with pytest.raises(ParisError, match=r"No user can take a step.*--top-k"):
        run(**options)


def test_a_name_that_is_not_an_id_gets_the_id():
    world = replace(recorded(np.full((2, 40), 7.0)), user_names=["OAK, Ann", "ELM, Bo"])
    with pytest.raises(ParisError, match="u1 is ELM, Bo"):
        run(world, user="elm")


def test_mapped_restarts_give_the_same_runs_as_copied_ones(monkeypatch):
    options = {"scenario": "b", "recommender": "bridge", "discovery": 0.5, "n_users": 8}
    _, copied = run(**options)
    monkeypatch.setattr("paris_tui.engine.run.restarts.MAPPED_BYTES", 8)
    assert_same(copied, run(**options)[1])
