"""What each dial is for. The contract that they all keep is in test_recommenders.py."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize

from paris_tui.camps import BLUE, RED
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders import BUILT_IN, DIALS
from paris_tui.engine.recommenders.base import Offer
from paris_tui.engine.recommenders.bridge import NONE_LEFT, UNKNOWN_CAMP
from paris_tui.engine.recommenders.common_ground import group_informed_consensus, note_intercepts
from paris_tui.engine.run.seat import Seat
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import Camps
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import patchy, recorded, run
from tests.support import DATA, needs_data


def known_from(matrix):
    users, items = np.nonzero(~np.isnan(matrix))
    return Known(users, items, matrix[users, items], matrix.shape)


def assembly(items, reds=30, blues=20):
    """Votes on items that are liked by red (r), blue (b), all (a) or none (n)."""
    votes = [[10.0 if item in ("a", camp) else 1.0 for item in items] for camp in "rb"]
    return np.repeat(votes, [reds, blues], axis=0)


def fitted(name, matrix):
    dial = BUILT_IN[name]()
    dial.fit(known_from(matrix))
    return dial


def listed(dial, predicted, discovery, k, user=0):
    """The items that a dial gives one user from the whole catalogue."""
    items, predicted = np.arange(len(predicted))[None], np.array([predicted], float)
    offer = Offer(np.array([user]), items, predicted, np.array([discovery], float), k, {})
    return dial.rank(offer)[0].tolist()


def test_mmr_takes_an_unlike_item_once_that_is_worth_its_lower_rating():
    # Item 3 is 6 / 9 less relevant than item 1, and 2 less alike: they tie at λ = 1 / 4.
    dial, predicted = fitted("mmr", assembly("rrrbbb")), [10, 9, 8, 3, 2, 1]
    assert listed(dial, predicted, 0.24, 2) == [0, 1]
    assert listed(dial, predicted, 0.26, 2) == [0, 3]


def test_calibrated_evens_the_list_once_that_is_worth_the_lower_rating():
    dial, predicted = fitted("calibrated", assembly("rrrrbbbb")), [10, 9, 8, 7, 3, 2, 1, 1]
    one_sided = 0.5 * np.log(0.5 / 0.995) + 0.5 * np.log(0.5 / 0.005)
    tie = (6 / 9) / (6 / 9 + one_sided)
    assert listed(dial, predicted, tie - 0.01, 2) == [0, 1]
    assert listed(dial, predicted, tie + 0.01, 2) == [0, 4]
    assert sorted(listed(dial, predicted, 0.99, 4)) == [0, 1, 4, 5]


def test_consensus_is_the_product_of_the_camps_smoothed_agreement():
    matrix = assembly("rrrrbbbban")
    matrix[:10, 8] = np.nan
    consensus = group_informed_consensus(known_from(matrix))[[0, 4, 8, 9]]
    assert consensus == pytest.approx([31 / 32 / 22, 21 / 32 / 22, 21 / 22 * 21 / 22, 1 / 32 / 22])


def test_notes_finds_the_minimum_of_the_published_loss(rng):
    matrix = assembly("rrrbbban", reds=8, blues=4)
    matrix[rng.random(matrix.shape) < 0.2] = np.nan

    def loss(flat):
        mu, i_u, f_u, i_n, f_n = np.split(flat, [1, 13, 25, 33])
        errors = mu + i_u[:, None] + i_n + np.outer(f_u, f_n) - (matrix - 1) / 9
        return (
            np.nanmean(errors**2)
            + 0.15 * sum(np.mean(each**2) for each in (mu, i_u, i_n))
            + 0.03 * sum(np.mean(each**2) for each in (f_u, f_n))
        )

    best = minimize(loss, rng.normal(0, 0.1, 41)).x[25:33]
    assert note_intercepts(known_from(matrix)) == pytest.approx(best, abs=0.01)


@pytest.mark.parametrize("name", ["consensus", "notes"])
def test_planted_common_ground_comes_first(name):
    def share(discovery):
        settings = Settings(recommender=name, common=0.1, discovery=discovery)
        world = load_world(settings)
        return world.camps.common[Simulation(world, settings).preview(np.arange(50)).items].mean()

    assert share(0) < 0.5 and share(1) > 0.99


@pytest.mark.parametrize("tenth", range(11))
def test_bridge_shows_the_share_asked_for(tenth):
    summary, _ = run(recommender="bridge", discovery=tenth / 10, order="round", seed=tenth)
    assert summary["ovhr_tk"] == pytest.approx(tenth / 10, abs=0.01)


def test_bridge_starts_with_the_best_liked_opposite_items_and_moves_on():
    matrix = assembly("r" * 12 + "b" * 12)
    dial, predicted = fitted("bridge", matrix), np.linspace(10, 7, 24) - 4 * (np.arange(24) > 11)
    for first in range(12, 24, 2):
        items = listed(dial, predicted, 0.4, 5)
        assert items == [0, 1, 2, first, first + 1]
        dial.seen(np.array([0]), np.array([items]), np.array([0.4]))
    assert listed(dial, predicted, 0.4, 5) == [0, 1, 2, 12, 13]
    assert listed(dial, predicted, 0.4, 5, user=1) == [0, 1, 2, 12, 13]


def test_bridge_moves_on_for_users_whose_pools_differ():
    matrix, camps = patchy(n_users=40, n_items=300)
    options = {"recommender": "bridge", "discovery": 0.2, "order": "round", "steps": 4}
    assert run(recorded(matrix, camps), **options)[0]["opposite_reach"] > 3.7


def test_bridge_counts_the_opposite_items_that_the_scorer_lists_anyway():
    dial = fitted("bridge", assembly("rbrrrrbbbb"))
    assert listed(dial, np.linspace(10, 1, 10), 0.4, 5) == [0, 1, 2, 3, 6]


def test_bridge_gives_both_sides_to_someone_it_cannot_place():
    matrix = np.vstack([assembly("r" * 6 + "b" * 6), np.full(12, np.nan)])
    dial, predicted = fitted("bridge", matrix), np.linspace(10, 1, 12)
    assert listed(dial, predicted, 0.2, 5, user=50) == [0, 1, 2, 3, 6]
    assert listed(dial, predicted, 1, 5, user=50) == [0, 1, 2, 6, 7]


def test_bridge_serves_a_small_camp_as_it_does_a_large_one(rng):
    users, items = np.repeat([RED, BLUE], [270, 30]), np.repeat([RED, BLUE, 0], 60)
    liked = rng.random((300, 180)) < np.where(np.outer(users, items) < 0, 0.2, 0.8)
    world = recorded(1 + 9.0 * liked, Camps(users, items, items * 2.7))
    summary, _ = run(world, recommender="bridge", discovery=0.5, order="round", steps=10)
    for camp in summary["by_camp"].values():
        assert camp["ovhr_tk"] == pytest.approx(0.5, abs=0.05)


def test_bridge_finds_the_camps_when_nothing_is_known_at_the_start():
    _, events = run(recommender="bridge", discovery=0.8, order="round", known=0)
    camps, late = load_world(Settings()).camps, events.take(slice(-250, None))
    opposite = camps.items[late.shown] != camps.users[late.user, None]
    assert opposite.mean() == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize("camp", [RED, BLUE])
def test_a_newcomer_just_placed_gets_the_share_on_the_first_list(camp):
    settings = Settings(recommender="bridge", user="new", scenario="b")
    simulation = Simulation(load_world(settings), settings)
    for name in ("first", "second"):
        seat = Seat.join(simulation, name)[0]
        while not seat.now.camp:
            seat.rate(0, 10 if seat.now.shown[0].camp == camp else 1)
        curve = seat.curve()
        assert curve[10] in (2, 3) and curve[20] == 5 and curve == sorted(curve)


@needs_data
def test_bridge_in_the_senate():
    options = {"world": str(DATA / "voteview" / "S114_votes.csv"), "steps": 10, "order": "round"}
    world = load_world(Settings(**options))
    low, half, high = (
        run(world, recommender="bridge", discovery=each, **options)[0] for each in (0.2, 0.5, 0.8)
    )
    assert [each["ovhr_tk"] for each in (low, half, high)] == pytest.approx(
        [0.2, 0.5, 0.8], abs=0.03
    )
    assert low["opposite_rating"] >= low["opposite_baseline"] + 1.5
    at_random, _ = run(world, recommender="random", **options)
    assert half["opposite_reach"] >= 1.5 * at_random["opposite_reach"]


@needs_data
def test_bridge_in_a_filled_conversation():
    options = {"world": str(DATA / "polis" / "vtaiwan.uberx"), "fill": True, "order": "round"}
    runs = (run(recommender="bridge", discovery=0.5, steps=10, seed=n, **options) for n in range(3))
    short = [summary["ovhr_tk_target"] - summary["ovhr_tk"] for summary, _ in runs]
    assert max(np.abs(short)) < 0.08 and abs(np.mean(short)) < 0.05


def test_bridge_says_when_it_cannot_help():
    short, _ = run(recommender="bridge", discovery=1, n_items=60, known=0.5, top_k=8, steps=12)
    assert short["notes"][NONE_LEFT] > 0
    settings = Settings(recommender="bridge", discovery=1, user="new")
    simulation = Simulation(replace(load_world(settings), camps=None), settings)
    lists = simulation.preview(np.array([simulation.join("new")]))
    assert lists.note[0] == UNKNOWN_CAMP and len(set(lists.items[0])) == 5


def test_explore_draws_its_share_at_random():
    summary, _ = run(recommender="explore", discovery=0.5, order="round")
    assert summary["ovhr_tk"] == pytest.approx(summary["opposite_share"] / 2, abs=0.03)
    assert summary["opposite_rating"] == pytest.approx(summary["opposite_baseline"], abs=0.1)


def test_a_rating_that_brings_on_a_fit_still_places_its_user():
    matrix = np.vstack([assembly("r" * 6 + "b" * 6), np.full((70, 12), np.nan)])
    dial = fitted("bridge", matrix)
    answers = np.arange(50, 120), np.full(70, 6), np.full(70, 10.0)
    dial.known.add(*answers)
    dial.learn(*answers)
    assert listed(dial, np.linspace(10, 1, 12)[::-1], 1, 5, user=50) == [5, 4, 3, 2, 1]


@pytest.mark.parametrize("name", DIALS)
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (4, 4)])
@pytest.mark.parametrize("rating", [np.nan, 10.0])
def test_a_dial_needs_no_camps_and_no_ratings(name, shape, rating):
    dial, n_items = fitted(name, np.full(shape, rating)), shape[1]
    items = listed(dial, np.linspace(9, 2, n_items), 1, 5)
    assert len(set(items[:n_items])) == min(5, n_items)
