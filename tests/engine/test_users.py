import numpy as np
import pytest

from paris_tui import Choice, Drift
from paris_tui.engine.events import SKIP
from paris_tui.engine.measures.population import DistanceTrack, camp_distance, gini, overlap
from paris_tui.engine.people.choice import AtRandom, ByTaste, FromTheTop
from paris_tui.engine.people.drift import Assimilation
from paris_tui.errors import ParisError
from tests.runs import assert_same, patchy, recorded, run


@pytest.mark.parametrize(
    ("choice", "weights"),
    [(AtRandom, [0, 1, 1, 1]), (FromTheTop, [0, 6, 3, 2]), (ByTaste, [1, 2, 1, 0.5])],
)
def test_each_choice_has_its_stated_chances(choice, weights, rng):
    picks = choice().pick(np.tile(np.log([2, 1, 0.5]), (40_000, 1)), rng)
    shares = np.bincount(picks + 1) / 40_000  # nothing, then each place
    assert shares == pytest.approx(np.array(weights) / sum(weights), abs=0.01)


def test_users_with_taste_pick_less_of_the_opposite_than_they_see():
    summary, events = run(recommender="bridge", discovery=0.9, choice="taste", order="round")
    assert summary["ovhr_u"] < summary["ovhr_tk"] - 0.2
    skips = events.take(events.event == SKIP)
    assert 0 < skips.size == events.answered().sum() - summary["steps"]
    assert summary["abandoned"] == pytest.approx(skips.size / events.answered().sum(), abs=0.02)
    later = events.take((events.user == skips.user[0]) & (events.step > skips.step[0]))
    assert later.size and not np.isin(skips.shown[0], later.shown).any()


def test_drift_and_backfire():
    opinions, sides = np.array([1, 1, 0.25, 1, -1.9]), np.array([-1, 1, -1, 0, 1.0])
    assert Assimilation(0.1).move(opinions, sides) == pytest.approx([0.8, 1, 0.125, 1, -1.61])
    assert Assimilation(0.1, 0.2).move(opinions, sides) == pytest.approx([1.4, 1, 0.125, 1, -2])


class Still(Drift):
    def move(self, opinions, sides):
        return opinions


class Convert(Drift):
    def move(self, opinions, sides):
        return opinions * 0 - 1


class OffTheList(Choice):
    def pick(self, appeal, rng):
        return np.full(len(appeal), 5)


def test_zero_drift_gives_exactly_the_events_of_no_drift():
    options = {"discovery": 0.9, "steps": 6, "order": "round"}
    plain = run(**options)[1]
    assert_same(plain, run(drift=0, backfire=0, **options)[1])
    assert_same(plain, run(drift_model=f"{__name__}:Still", **options)[1])


def test_a_converted_user_rates_as_the_other_camp_does():
    _, events = run(drift_model=f"{__name__}:Convert", user="1", steps=2)
    assert events.camp[0] == 1 and (events.shown_camp == 1).all()
    assert events.rating[1] >= 6.5 and events.rating[2] <= 4.5


def test_exposure_closes_the_distance_unless_it_backfires():
    options = {"recommender": "bridge", "order": "round", "drift": 0.1, "steps": 8}
    assert run(**options)[0]["camp_distance"] == 2
    assert run(discovery=0.5, backfire=0.1, **options)[0]["camp_distance"] > 2
    summary, events = run(discovery=0.5, **options)
    track = DistanceTrack(events.camp[:50])
    track.add(events)
    assert len(track.distances) == 9 and track.distances[0] == summary["camp_distance_start"] == 2
    assert track.distances[-1] == summary["camp_distance"] < 1.2


def test_models_that_cannot_work_are_refused():
    with pytest.raises(ParisError, match="only between two camps"):
        run(recorded(patchy()[0]), drift=0.1)
    with pytest.raises(ParisError, match="--choice must pick a place"):
        run(choice=f"{__name__}:OffTheList")


def test_population_measures():
    assert gini(np.array([3, 3, 3])) == 0 and gini(np.array([0, 0, 0, 8])) == 0.75
    assert gini(np.array([1, 2, 3])) == pytest.approx(2 / 9) and gini(np.zeros(3, int)) is None
    # Red picks {0, 1} and {0, 1}; blue picks {1, 2} and {2, 3}.
    consumed = {1: np.array([2, 2, 0, 0]), -1: np.array([0, 1, 2, 1])}
    assert overlap(consumed, {1: 2, -1: 2}) == ((2 + 1) / 2 / 2, (1 + 0 + 1 + 0) / 4 / 2)
    assert camp_distance(np.array([1, 0.5, -0.25]), np.array([1, 1, -1])) == 1
