"""`mf`, and the base for outside libraries."""

import numpy as np
import pytest

from paris_tui.engine.model.known import Known
from paris_tui.engine.progress import watching
from paris_tui.engine.recommenders.batch import BatchScorer
from paris_tui.engine.recommenders.factorization import Mf, Nmf
from paris_tui.engine.run.play import Play
from paris_tui.engine.run.simulation import Simulation
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import run


def held_out_error(scorer, matrix, share, rng):
    known = rng.random(matrix.shape) < share
    users, items = np.nonzero(known)
    scorer.fit(Known(users, items, matrix[known], matrix.shape))
    everyone, catalogue = np.arange(len(matrix)), np.arange(matrix.shape[1])[None]
    predicted = scorer.predict(everyone, catalogue, np.zeros(len(matrix)))
    return np.sqrt(np.mean((predicted - matrix)[~known] ** 2))


def test_mf_recovers_biases_and_a_signed_factor(rng):
    signed = np.outer(rng.choice([-1.4, 1.4], 150), rng.choice([-1.4, 1.4], 120))
    matrix = 5.5 + rng.uniform(-1, 1, (150, 1)) + rng.uniform(-1, 1, 120) + signed
    assert held_out_error(Mf(rank=1), matrix, 0.5, rng) < 0.15
    assert held_out_error(Nmf(rank=1), matrix, 0.5, rng) > 1.5


def test_mf_finds_no_factors_in_noise(rng):
    matrix = 5.5 + rng.uniform(-1, 1, (300, 1)) + rng.uniform(-1.7, 1.7, (300, 200))
    assert held_out_error(Mf(), matrix, 0.1, rng) < 1.06 < held_out_error(Nmf(), matrix, 0.1, rng)


@pytest.mark.parametrize(
    "options", [{}, {"known": 0}, {"n_users": 1}, {"rank": 30}, {"order": "round"}], ids=str
)
def test_mf_learns_as_users_rate(options):
    summary, _ = run(**{"recommender": "mf", "n_users": 30, "steps": 10, **options})
    assert 0 < summary["mse_train"] < summary["mse_test"] < (1 if not options else 25)


@pytest.mark.parametrize("solver", ["fast", "sgd"])
def test_a_fit_reports_its_progress(solver):
    heard, settings = [], Settings(solver=solver)
    with watching(lambda done, total: heard.append(done / total)):
        Simulation(load_world(settings), settings)
    assert heard == sorted(heard) and heard[0] < 0.2 < heard[-2] <= heard[-1] == 1


class Counted(BatchScorer):
    fits = 0

    def fit_matrix(self, ratings):
        self.fits, self.ratings = self.fits + 1, ratings

    def score(self, user):
        return self.ratings.sum(0).A1


class Short(Counted):
    def score(self, user):
        return super().score(user)[1:]


class Als(BatchScorer):
    def fit_matrix(self, ratings):
        from implicit.cpu.als import AlternatingLeastSquares

        ratings.data -= self.known.like
        self.model = AlternatingLeastSquares(factors=4, num_threads=1, random_state=0)
        self.model.fit(ratings, show_progress=False)

    def score(self, user):
        return self.model.item_factors @ self.model.user_factors[user]


def test_a_batch_scorer_is_refitted_on_its_schedule():
    def fits_after_each(user, ratings):
        settings = Settings(recommender=f"{__name__}:Counted", user=user, n_users=5)
        play, fits = Play(load_world(settings), settings), []
        scorer = play.simulation.state.recommender.scorer
        for _ in range(ratings):
            play.rate(0, 8)
            fits.append(scorer.fits)
        return fits, scorer, play.simulation.state.known

    fits, scorer, known = fits_after_each("1", 20)
    due = int(np.ceil(0.05 * (known.count - 20)))
    assert fits == [1] * (due - 1) + [2] * (21 - due)
    assert scorer.ratings.shape == (5, 200) and scorer.ratings.nnz == known.count - 20 + due
    assert fits_after_each("new", 8)[0] == [2, 3, 3, 4, 4, 4, 4, 5]


def test_too_few_scores_are_refused():
    with pytest.raises(ParisError, match=r"Short\.score must return 200 numbers"):
        run(recommender=f"{__name__}:Short")


@pytest.mark.filterwarnings("ignore:OpenBLAS")
def test_implicits_als_makes_a_bubble_that_bridge_opens():
    options = {"order": "round", "steps": 5}
    alone, _ = run(recommender=f"{__name__}:Als", **options)
    bridged, _ = run(recommender=f"{__name__}:Als+bridge", discovery=0.4, **options)
    assert alone["mse_test"] is None and alone["ovhr_tk"] < 0.05
    assert bridged["ovhr_tk"] == pytest.approx(0.4, abs=0.05)
