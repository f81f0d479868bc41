"""`sweep` and `compare` from Python, on a world where the answers are known."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import paris_tui
from paris_tui import ParisError

# Everyone gives 5 to their own side's items and 1 to the other's: 10 and 1 on the engine's scale.
PAIRS = [(user, item) for user in range(20) for item in range(80)]
RATINGS = pa.Table.from_pylist(
    [{"user": u, "item": i, "rating": 1 if (u + i) % 2 else 5} for u, i in PAIRS]
)
SMALL = {"n_users": 8, "n_items": 60, "steps": 3, "seeds": 2, "jobs": 1}


class Oracle(paris_tui.Scorer):
    def predict(self, users, items, discovery):
        return np.where((users[:, None] + items) % 2, 1.0, 10.0)


class Worst(paris_tui.Dial):
    """Gives a share `strength` × λ of the list to the lowest scores."""

    def __init__(self, strength):
        self.strength = strength

    def rank(self, offer):
        places = int(self.strength * offer.discovery[0] * offer.k)
        worst = np.argsort(np.where(offer.predicted > -np.inf, offer.predicted, np.inf))
        return np.hstack([worst[:, :places], np.argsort(-offer.predicted)[:, : offer.k - places]])


class InTurn(paris_tui.Choice):
    """Each place once in five lists, so that what is picked is exactly what is shown."""

    lists = 0

    def pick(self, appeal, rng):
        self.lists += 1
        return np.full(len(appeal), self.lists % 5)


def lowest(events):
    return pc.min(events["rating"])


def test_dials_meet_at_the_cost_that_arithmetic_gives(caplog):
    """A share s of opposite items costs 0.9 s, so a cost of 27% buys 30%, at whichever λ."""
    dials = {"full": Worst(1), "half": Worst(0.5), "weak": Worst(0.25)}
    table = paris_tui.compare(
        RATINGS,
        scorer={"oracle": Oracle()},
        recommender=dials,
        discovery=[0.8, 0.2, 0.4],
        cost=0.27,
        choice=InTurn(),
        measures={"lowest": lowest},
        metric="ovhr_tk",
        steps=5,
        seeds=2,
        jobs=1,
        out="runs.parquet",
        table="t.md",
    )
    full, half, weak = table.to_pylist()
    assert [row["discovery"] for row in (full, half)] == pytest.approx([0.3, 0.6])
    for row in (full, half):
        assert (row["ovhr_tk"], *row["ovhr_tk_ci"]) == pytest.approx([0.3] * 3)
        assert (row["consumed_rating"], row["lowest"]) == pytest.approx((3.8, 1))
    assert full["recommender"] == "oracle+full"
    assert (half["difference"], half["p_holm"], full["difference"]) == (0, None, None)
    assert (weak["seeds"], weak["ovhr_tk"], weak["ovhr_tk_ci"]) == (0, None, None)
    assert weak["highest_cost"] == pytest.approx(0.18)
    assert "these never cost 27%: weak (at most 18.0%)" in caplog.text
    assert "| weak† | 0.80 | 18.0% | 20.0% ± 0.0 |  |  |" in Path("t.md").read_text("utf-8")
    assert pq.read_metadata("runs.parquet").num_rows == 2 * (1 + 3 * 3)


def test_a_row_is_an_autoplay_of_a_table_or_a_loaded_world():
    loaded = paris_tui.load_world(RATINGS, scale=(0, 10))
    worlds = [RATINGS, loaded, paris_tui.load_world(gap=4, n_users=6)]
    options = {"recommender": (Oracle(), "explore"), "steps": 2, "measures": {"lowest": lowest}}
    runs = paris_tui.sweep(worlds, discovery=np.array([0, 0.5]), seeds=2, jobs=2, **options)
    assert runs["world"].unique().to_pylist() == ["table", "table 2", "paper"]
    for world, row in zip(worlds, runs.to_pylist()[3::4], strict=True):
        summary = paris_tui.autoplay(world, discovery=0.5, seed=1, **options).summary
        assert all(row[key] == summary[key] for key in ("mse_test", "ndcg", "lowest"))


def test_two_instances_of_a_class_are_two_cells_and_a_changed_one_is_not_resumed():
    def sweep(strength):
        dials = [Worst(0), Worst(strength)]
        return paris_tui.sweep(recommender=dials, discovery=1, out="runs.parquet", **SMALL)

    runs = sweep(1)
    assert [name.split(":")[1] for name in runs["recommender"].unique().to_pylist()] == [
        "Worst",
        "Worst 2",
    ]
    assert runs["ovhr_tk"][0].as_py() < 0.2 < 0.8 < runs["ovhr_tk"][2].as_py()
    assert sweep(1) == runs
    with pytest.raises(ParisError, match="your own code"):
        sweep(0.5)


def test_a_script_resumes_until_its_class_changes():
    def script(sign):
        Path("study.py").write_text(
            "import paris_tui\n"
            "class Mine(paris_tui.Scorer):\n"
            f"    def predict(self, users, items, discovery): return {sign}items * 1.0\n"
            f"paris_tui.sweep(recommender=Mine(), out='runs.parquet', **{SMALL})\n"
        )
        return subprocess.run([sys.executable, "study.py"], capture_output=True, text=True)

    assert [script("+").returncode for _ in range(2)] == [0, 0]
    assert "your own code" in script("-").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lamda": [0, 1]}, "no option 'lamda'"),
        ({"discovery": []}, "is empty"),
        ({"discovery": [0.5, "high"]}, "--lambda must be"),
        ({"recommender": [object()]}, "--recommender must be"),
        ({"recommender": [Worst]}, "takes an instance"),
        ({"recommender": {"ours": "bridge"}}, "your own instances"),
        ({"recommender": {"a+b": Worst(1)}}, "no \\+ in them"),
        ({"measures": {"rank": lowest}}, "another name"),
        ({"measures": [lowest]}, "must be a dict"),
        ({"world": paris_tui.load_world(), "gap": 3}, "already loaded"),
        ({"world": 3}, "table"),
        ({"seeds": 2.5}, "--seeds must be"),
        ({"out": 3}, "out must be"),
    ],
)
@pytest.mark.parametrize("call", [paris_tui.sweep, paris_tui.compare])
def test_mistakes_are_named(call, options, cause):
    with pytest.raises(ParisError, match=cause):
        call(**options)
