"""The contract that every recommender keeps, and what each one is for."""

import numpy as np
import pytest

from paris_tui import Dial, Recommender, Scorer, autoplay
from paris_tui.engine.events import PERSON
from paris_tui.engine.recommenders import DIALS, SCORERS
from paris_tui.engine.run.components import Components
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import Camps
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import assert_same, patchy, recorded, run


class Alphabetical(Recommender):
    def fit(self, known):
        pass

    def learn(self, users, items, ratings):
        pass

    def predict(self, users, items, discovery):
        return 10 - items / 100


class Undefined(Alphabetical):
    def predict(self, users, items, discovery):
        return items * np.nan


class Repetitive(Alphabetical):
    def rank(self, offer):
        return np.zeros((len(offer.users), offer.k), int)


class Wrapping(Alphabetical):
    def rank(self, offer):
        return super().rank(offer) - offer.predicted.shape[1]


class ByTitle(Scorer):
    """Scores, and not ratings: the longer the title, the higher."""

    predicts_ratings = False

    def __init__(self, weight=100):
        self.weight = weight

    def predict(self, users, items, discovery):
        return self.weight * np.array([len(title) for title in self.known.titles])[items]


class Reversed(Dial):
    def rank(self, offer):
        scores = np.where(offer.discovery[:, None] > 0, -offer.predicted, offer.predicted)
        order = np.argsort(np.where(offer.predicted > -np.inf, -scores, np.inf), kind="stable")
        return order[:, : offer.k]


EVERY_SCORER = [*SCORERS, f"{__name__}:Alphabetical", f"{__name__}:ByTitle"]
EVERY_DIAL = [*DIALS, f"{__name__}:Reversed"]
PAIRS = [f"{scorer}+{dial}" for scorer in EVERY_SCORER for dial in EVERY_DIAL]


@pytest.fixture(params=[*EVERY_SCORER, *PAIRS])
def name(request):
    return request.param


@pytest.mark.parametrize("order", ["user", "round"])
def test_lists_hold_distinct_unrated_items_and_repeat(name, order):
    world = recorded(*patchy())
    options = {"recommender": name, "discovery": 0.5, "order": order, "steps": 3}
    options |= {"user": "u20"} if order == "user" else {}
    _, events = run(world, **options)
    known = Simulation(world, Settings()).state.known
    rated = [set(known.by_user.row(user)[0]) for user in range(24)]
    answered = events.take(events.answered())
    for user, shown, item in zip(answered.user, answered.shown, answered.item, strict=True):
        assert len(set(shown) - rated[user] - {-1}) == 5
        rated[user].add(item)
    assert_same(events, run(world, **options)[1])


def test_a_short_pool_gives_a_short_list(name):
    settings = Settings(recommender=name, n_items=8, known=0.5, discovery=0.6)
    simulation = Simulation(load_world(settings), settings)
    for user, shown in enumerate(simulation.preview(np.arange(50)).shown()):
        unrated = set(range(8)) - set(simulation.state.known.by_user.row(user)[0])
        assert len(set(shown) & unrated) == np.count_nonzero(shown >= 0) == min(5, len(unrated))


def test_previews_change_nothing_and_a_copy_carries_on_alike(name):
    settings = Settings(recommender=name, n_users=12, n_items=60)
    simulation, users = Simulation(load_world(settings), settings), np.array([3])
    start = simulation.checkpoint()

    def play(peeking):
        simulation.restore(start)
        lists, seen = simulation.start(users, 0.5, PERSON), []
        for _ in range(6):
            if peeking:
                simulation.preview(users.repeat(3), np.array([0, 0.3, 1]))
            lists = simulation.answer(lists, lists.items[:, 1], lists.truth[:, 1], PERSON)
            seen.append((lists.items.tolist(), lists.predicted.tobytes()))
        return seen

    assert play(peeking=False) == play(peeking=True)


def test_the_hidden_ratings_and_true_camps_never_reach_a_list(name, rng):
    matrix, camps = patchy()
    settings = Settings(recommender=name, discovery=0.6)
    honest = Simulation(recorded(matrix, camps), settings)
    users, items, ratings = honest.state.known.ratings()
    other = matrix * 0 + rng.uniform(1, 10, matrix.shape)
    other[users, items] = ratings
    shuffled = Camps(rng.permutation(camps.users), rng.permutation(camps.items), -camps.lean)
    altered = Simulation(recorded(other, shuffled), settings)
    lists = [each.start(np.arange(8, 24), 0.6, PERSON) for each in (honest, altered)]
    assert not np.allclose(lists[0].truth, lists[1].truth)
    for _ in range(4):
        assert np.array_equal(lists[0].items, lists[1].items)
        answer = lists[0].items[:, 0], rng.uniform(1, 10, 16)
        lists = [
            s.answer(now, *answer, PERSON) for s, now in zip((honest, altered), lists, strict=True)
        ]


@pytest.mark.parametrize("pair", PAIRS)
def test_at_zero_a_dial_gives_its_scorers_own_list(pair):
    world, options = recorded(*patchy()), {"order": "round", "steps": 3}
    alone = run(world, recommender=pair.partition("+")[0], **options)[1]
    assert_same(run(world, recommender=pair, **options)[1], alone, ("time", "recommender"))


def test_a_dial_need_not_pad_the_list_of_someone_with_under_k_ratings():
    matrix, _ = patchy()
    matrix[0] = [7, *[np.nan] * 119]
    simulation = Simulation(recorded(matrix), Settings(recommender=EVERY_DIAL[-1], known=0))
    assert simulation.preview(np.array([0])).shown().tolist() == [[0, -1, -1, -1, -1]]


def test_a_dial_alone_sits_on_nmf():
    options = {"discovery": 0.4, "order": "round", "steps": 3}
    alone, paired = (run(recommender=name, **options)[1] for name in ("bridge", "nmf+bridge"))
    assert_same(alone, paired, ("time", "recommender"))


def test_a_scorer_of_scores_sees_titles_takes_parameters_and_has_no_mse():
    lengths = np.array([len(title) for title in load_world(Settings()).titles])
    options = {"user": "1", "steps": 2, "known": 0}
    summary, longest = run(recommender=f"{__name__}:ByTitle", **options)
    assert summary["mse_test"] is summary["mse_train"] is None
    assert np.isnan(longest.shown_predicted).all()
    assert lengths[longest.shown[0, 0]] == lengths.max()
    _, shortest = run(recommender=f"{__name__}:ByTitle(weight=-1e+3) + explore", **options)
    assert lengths[shortest.shown[0, 0]] == lengths.min()
    given = autoplay(recommender=(ByTitle(-1000), "explore"), **options)
    assert given.events["shown"][0].as_py() == [str(n + 1) for n in shortest.shown[0]]


@pytest.mark.parametrize(
    ("recommender", "cause"),
    [
        ("bridge+nmf", r"must be SCORER\+DIAL"),
        ("nmf+popular", r"must be SCORER\+DIAL"),
        ("nmf+bridge+explore", r"must be SCORER\+DIAL"),
        ("nmf+", "There is no --recommender ''"),
        (f"{__name__}:Repetitive+bridge", "has its own `rank`"),
        (f"{__name__}:ByTitle(3)", "must be named plain values"),
        (f"{__name__}:ByTitle(weight=len('ab'))", "must be named plain values"),
        (f"{__name__}:ByTitle(size=3)", "could not be loaded.*size"),
    ],
)
def test_a_misspelt_recommender_is_refused(recommender, cause):
    with pytest.raises(ParisError, match=cause):
        run(recommender=recommender)


@pytest.mark.parametrize(
    ("recommender", "ignored"),
    [
        ("paris", set()),
        ("bridge", {"phi"}),
        ("nmf", {"phi", "discovery"}),
        ("popular+explore", {"phi", "rank", "solver", "learning_rate"}),
        (f"{__name__}:Alphabetical", {"rank", "solver", "learning_rate"}),
    ],
)
def test_a_run_knows_which_options_its_recommender_ignores(recommender, ignored):
    assert Components.named_in(Settings(recommender=recommender)).ignored_options() == ignored


@pytest.mark.parametrize(
    ("broken", "rule"), [("Undefined", "predict"), ("Repetitive", "rank"), ("Wrapping", "rank")]
)
def test_a_recommender_that_breaks_the_contract_is_named(broken, rule):
    with pytest.raises(ParisError, match=f"{broken}.{rule} must"):
        run(recommender=f"{__name__}:{broken}")


def test_random_shows_the_pools_share():
    summary, _ = run(recommender="random", order="round")
    assert summary["ovhr_tk"] == pytest.approx(summary["opposite_share"], abs=0.03)
    assert summary["coverage"] == 1


def test_popular_lists_the_most_liked():
    settings = Settings(recommender="popular")
    simulation = Simulation(load_world(settings), settings)
    users, items, ratings = simulation.state.known.ratings()
    likes = np.bincount(items[ratings >= 5.5], minlength=200)
    listed = simulation.preview(np.array([0])).items[0]
    assert likes[listed].tolist() == sorted(np.delete(likes, items[users == 0]))[:-6:-1]


def test_prcp_moves_sooner_than_paris_and_meets_it_at_one():
    def shown(name, discovery):
        return run(recommender=name, discovery=discovery, steps=10, order="round")[0]["ovhr_tk"]

    assert shown("prcp", 0.7) > shown("paris", 0.7) + 0.1
    assert shown("prcp", 1) == shown("paris", 1)
