"""Every measure, recounted from a session file with pandas."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from paris_tui import ParisError, open_session
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.play import Play
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.scale import Scale
from paris_tui.recording import headless
from paris_tui.recording.destination import Destination
from paris_tui.recording.reader import Session
from paris_tui.recording.saver import Saver
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import patchy, recorded

SMALL = {"n_users": 14, "n_items": 60, "common": 0.2, "steps": 14}
RUNS = {
    "bridge": {"recommender": "bridge", "discovery": 0.8},
    "skips in rounds": {"discovery": 0.9, "order": "round", "choice": "taste", "top_k": 3},
    "apart, on sided items": {"discovery": 0.8, "scenario": "b", "items": "sided"},
    "sparse": {"recommender": "bridge", "discovery": 0.9, "order": "round"},
}


def autoplay(name, **more):
    """The summary, the world, and each user's starting pool."""
    settings = Settings(**SMALL | RUNS[name])
    world = load_world(settings)
    if name == "sparse":
        matrix, camps = patchy()
        camps.users[[20, 22]] = 0  # two are in neither camp
        world, settings = recorded(matrix, camps, Scale(-2, 2)), Settings(steps=14, **RUNS[name])
    simulation = Simulation(world, settings)
    pools = {id: set(simulation.on_offer(n).tolist()) for n, id in enumerate(world.users)}
    with Destination(Path("run.parquet")) as destination:
        return headless.run(Autoplay(simulation), destination, **more), world, pools


def dcg(gains):
    return sum(gain / np.log2(place + 2) for place, gain in enumerate(gains))


def recount(path):
    """A row for each user who took a step, and a column for each measure."""
    header = json.loads(pq.read_metadata(path).metadata[b"paris"])
    low, k = header["scale"][0], header["settings"]["top_k"]
    events = pd.read_parquet(path)
    lists = events[events.event.isin(["rate", "skip", "pass"])]
    judged = lists[~lists.placing]
    items = judged.explode(["shown", "shown_camp", "shown_truth", "shown_common"])
    sided = items[items.camp != 0]
    opposite = sided[sided.shown_camp == -sided.camp]
    reach = opposite.groupby("user").shown.nunique().reindex(sided.user.unique(), fill_value=0)
    gained = judged.shown_truth.map(lambda truths: dcg(truths - low))

    def mean(values, rows):
        return values.astype(float).groupby(rows.user.to_numpy()).mean()

    return pd.DataFrame(
        {
            "camp": events.groupby("user").camp.last()[lists.user.unique()],
            "ovhr_tk": mean(sided.shown_camp == -sided.camp, sided),
            "ovhr_tk_target": mean(np.minimum(judged.discovery, judged.opposite_left / k), judged),
            "opposite_reach": reach,
            "unreached": (reach == 0) * 1.0,
            "opposite_rating": mean(opposite.shown_truth, opposite),
            "consumed_rating": mean(lists.rating, lists),
            "abandoned": mean(lists.event == "skip", lists),
            "fallback_share": mean(judged.note.notna(), judged),
            "common_ground": mean(items.shown_common, items),
            "ndcg": mean(gained / judged.ideal_dcg, judged),
        }
    )


def assert_recounted(summary, users):
    groups = [(summary, users)]
    for name, camp in (("red", 1), ("blue", -1)):
        groups.append((summary["by_camp"][name], users[users.camp == camp]))
    for figures, some in groups:
        assert figures["users"] == len(some)
        assert figures["opposite_users"] == some.opposite_rating.count()
        for name, value in some.drop(columns="camp").mean().items():
            assert figures[name] == (None if np.isnan(value) else pytest.approx(value)), name


@pytest.mark.parametrize("name", RUNS)
def test_pandas_gives_the_same_figures(name, monkeypatch):
    monkeypatch.setattr("paris_tui.engine.run.autoplay.BATCH", 17)
    summary, _, _ = autoplay(name)
    assert_recounted(summary, recount("run.parquet"))
    assert open_session("run.parquet").summary == summary
    last = Session(Path("run.parquet")).header.last
    assert last == {key: summary[key] for key in ("recommender", "ovhr_tk")}
    assert 0 < summary["ndcg"] < 1 and summary["opposite_reach"] > 0
    if name == "sparse":
        assert summary["fallback_share"] > 0 and summary["ovhr_tk_target"] < 0.9


def assert_true_of_the_pools(path, world, pools):
    numbers = {id: n for n, id in enumerate(world.items)}
    for row in pd.read_parquet(path).itertuples():
        pool, shown = pools[row.user], [numbers[id] for id in row.shown]
        left = sum(world.camps.items[item] == -row.camp for item in pool)
        assert row.opposite_left == left if row.camp else pd.isna(row.opposite_left)
        assert list(row.shown_common) == world.camps.common[shown].tolist()
        if row.user != "new":
            items, truths, _ = world.truth.rows(np.array([world.users.index(row.user)]))
            best = sorted(world.scale.outward(truths[np.isin(items, [*pool])]), reverse=True)
            assert row.ideal_dcg == pytest.approx(
                dcg(np.array(best[: len(shown)]) - world.scale.low)
            )
        if row.event in ("rate", "pass", "skip"):
            pool -= set(shown) if row.event == "skip" else {numbers[row.item]}


@pytest.mark.parametrize("name", RUNS)
def test_the_columns_are_true_of_each_users_pool(name, monkeypatch):
    monkeypatch.setattr("paris_tui.engine.run.autoplay.BATCH", 17)
    _, world, pools = autoplay(name)
    assert_true_of_the_pools("run.parquet", world, pools)


@pytest.mark.parametrize("user", ["new", "2"])
def test_a_play_with_passes_and_undos_to_the_last_item(user):
    settings = Settings(user=user, recommender="bridge", discovery=0.4, n_items=40, common=0.2)
    world = load_world(settings)
    play = Play(world, settings)
    pools = {user: set(play.simulation.on_offer(play.users.item()).tolist())}
    play.pass_on(1)
    while play.now.shown:
        play.skip()
        if play.events.size % 7:
            play.undo()
            play.rate(0, 9 if play.now.shown[0].camp < 0 else 2)
    Saver(play, Destination(Path("play.parquet"))).close()
    assert_true_of_the_pools("play.parquet", world, pools)
    summary, events = open_session("play.parquet").summary, pd.read_parquet("play.parquet")
    assert_recounted(summary, recount("play.parquet"))
    assert events.event[1] == "pass" and events["item"][1] == events.shown[1][1]
    assert (events.placing == (events.camp == 0)).all() and events.placing.any() == (user == "new")
    assert (summary["ndcg"] is None) == (user == "new")


def test_the_best_list_follows_opinions_as_they_drift():
    settings = Settings(n_users=6, n_items=20, top_k=5, known=0, drift=0.3, recommender="random")
    play = Play(load_world(settings), settings)
    while play.now.shown:
        play.simulate()
    whole = play.events.take(slice(-5, None))  # these lists hold all that is left
    best = np.sort(np.nan_to_num(whole.shown_truth - 1))[:, ::-1]
    assert whole.ideal_dcg == pytest.approx([dcg(each) for each in best])
    assert len(set(whole.opinion)) > 1


def test_without_camps_only_the_ranking_is_measured():
    world = recorded(patchy()[0])
    summary = headless.run(Autoplay(Simulation(world, Settings(steps=3))))
    undefined = "by_camp", "opposite_reach", "unreached", "ovhr_tk_target", "common_ground"
    assert {summary[key] for key in undefined} == {None}
    assert summary["ndcg"] > 0 and summary["opposite_users"] == 0 and not summary["filled"]


def test_your_own_measures_join_the_summary():
    own = {"liked": lambda events: pc.mean(events["rating"]), "nothing": lambda events: np.nan}
    summary, _, _ = autoplay("bridge", measures=own)
    assert summary["liked"] == pytest.approx(pd.read_parquet("run.parquet").rating.mean())
    assert summary["nothing"] is None


@pytest.mark.parametrize(
    ("own", "cause"),
    [([len], "dict of names"), ({"ndcg": len}, "another name"), ({"x": repr}, "not a str")],
)
def test_a_bad_measure_is_named(own, cause):
    with pytest.raises(ParisError, match=cause):
        autoplay("bridge", measures=own)
