import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy import stats

import paris_tui
from paris_tui.experiments import cluster
from tests.experiments.support import SMALL, rows, write_ratings
from tests.runs import run
from tests.support import PARIS, ROOT, paris

# It misbehaves at λ = 1, in the way that a file in the working folder asks for.
MOODY = """
import os, time
from pathlib import Path
from paris_tui import Recommender

class Moody(Recommender):
    def fit(self, known):
        self.liked = known.by_item.counts * 1.0
        if known.discovery[0] == 1:
            while Path("hang").exists():
                time.sleep(0.05)
            if Path("raise").exists():
                raise KeyError(str(Path.home()))
            if Path("die").exists():
                os._exit(9)

    def learn(self, users, items, ratings):
        pass

    def predict(self, users, items, discovery):
        return self.liked[items]
"""
SHIFTED = """
import numpy as np
from paris_tui import Dial, Scorer

class Shifted(Scorer):
    def __init__(self, by, sign):
        self.by, self.sign = by, sign

    def predict(self, users, items, discovery):
        from weights import UNIT

        return self.by + self.sign * UNIT * self.known.by_item.counts[items]

class Stuck(Dial):
    def rank(self, offer):
        offer.note(offer.discovery > 0, "No luck.")
        return np.argsort(-offer.predicted).take(range(offer.k), 1, mode="clip")
"""
MOODY_GRID = ("--recommender", "moody:Moody", "--lambda", "0,1", "--seeds", 3, *SMALL)
unix = pytest.mark.skipif(os.name == "nt", reason="it signals a process group")


@pytest.fixture
def sweep(command):
    def call(*arguments, out="runs.parquet", jobs=("--jobs", 1)):
        return command("sweep", "--out", out, *jobs, *arguments)

    return call


@pytest.fixture
def moody():
    Path("moody.py").write_text(MOODY)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_row_is_an_autoplay_and_the_means_are_over_seeds(sweep):
    grid = ("--recommender", "nmf,explore", "--lambda", 0.6, "--seed", 3, "--seeds", 6, *SMALL)
    status, out, _ = sweep(*grid, "--json")
    saved, result = rows(), json.loads(out, parse_constant=pytest.fail)
    assert status == 0
    assert [row["seed"] for row in saved] == [*range(3, 9)] * 2
    summary, _ = run(recommender="explore", discovery=0.6, seed=8, n_users=8, n_items=60, steps=4)
    as_text = {"notes": "{}", "by_camp": json.dumps(summary["by_camp"])}
    assert {key: saved[-1][key] for key in summary} == summary | as_text
    assert saved[-1]["ovhr_tk_blue"] == summary["by_camp"]["blue"]["ovhr_tk"]
    assert (saved[-1]["steps_per_user"], saved[-1]["n_items"]) == (4, 60)

    nmf, explore = np.reshape([row["ovhr_tk"] for row in saved], (2, 6))
    first, second = result["rows"]
    assert (result["baseline"], first["p_value"]) == ({"recommender": "nmf"}, None)
    assert second["ovhr_tk"] == pytest.approx(explore.mean())
    assert second["ovhr_tk_ci"] == pytest.approx(
        stats.ttest_1samp(explore, 0).confidence_interval()
    )
    paired = stats.ttest_rel(explore, nmf).confidence_interval()
    assert second["difference_ci"] == pytest.approx(paired)
    assert second["p_value"] == pytest.approx(stats.wilcoxon((explore - nmf).round(9)).pvalue)

    stamp = Path("runs.parquet").stat().st_mtime_ns
    status, out, said = sweep(*grid)
    assert (status, Path("runs.parquet").stat().st_mtime_ns) == (0, stamp)
    assert "already holds" in said
    assert f"{explore.mean():.1%}" in out
    assert [file.name for file in Path().iterdir()] == ["runs.parquet"]


def test_one_job_two_jobs_and_a_cluster_give_the_same_rows(sweep, tmp_path, monkeypatch):
    write_ratings("ratings.csv")
    grid = ("--world", "paper,ratings.csv", "--gap", "1,3", "--lambda", "0,1", "--seeds", 2, *SMALL)
    grid += ("--recommender", "paris,bridge", "--choice", "taste", "--drift", 0.1)
    # The cluster works in another folder, where ratings.csv does not exist.
    (elsewhere := tmp_path / "elsewhere").mkdir()
    contact = elsewhere / "scheduler.json"
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *private, *options]
        process = subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL)
        stack.callback(process.wait)
        stack.callback(process.kill)

    with ExitStack() as stack:
        start("scheduler", "--port", "0", "--scheduler-file", contact)
        assert sweep(*grid, out="one.parquet")[0] == 0
        assert paris("sweep", *grid, "--out", "two.parquet", "--jobs", 2).returncode == 0
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        on_cluster = {"out": "dask.parquet", "jobs": ("--cluster", address)}
        with monkeypatch.context() as hurried:
            hurried.setattr(cluster, "WORKER_SECONDS", 0.1)
            assert "has no workers" in sweep(*grid, **on_cluster)[2]
        for threads in "12":
            start("worker", address, "--no-nanny", "--nthreads", threads, "--local-directory", ".")
        with monkeypatch.context() as newer:
            newer.setattr(cluster, "__version__", "99")
            assert "Install paris-tui 99" in sweep(*grid, **on_cluster)[2]
        status, _, said = sweep(*grid, **on_cluster)
        assert status == 0, said
    assert rows("one.parquet") == rows("two.parquet") == rows("dask.parquet")
    assert [row["gap"] for row in rows("one.parquet")].count(None) == 8
    assert len(rows("one.parquet")) == 24


def test_an_unreachable_cluster_and_a_missing_extra_get_a_sentence(sweep, monkeypatch):
    closed = ("--cluster", "tcp://127.0.0.1:9")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    assert "No Dask scheduler answers" in sweep(jobs=closed)[2]
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "paris-tui[cluster]" in sweep(jobs=closed)[2]
    assert not list(Path().iterdir())


@unix
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_an_ended_sweep_leaves_no_workers_and_continues(sweep, moody, ending):
    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    sweep(*MOODY_GRID, out="whole.parquet")
    Path("hang").touch()
    journal = Path("runs.parquet.unfinished")
    command = [*PARIS, "sweep", *map(str, MOODY_GRID), "--out", "runs.parquet", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            wait_for(lambda: journal.exists() and journal.read_text().count("\n") == 4)
            children = psutil.Process(process.pid).children(recursive=True)
            assert len(children) >= 2
            # Ctrl-C reaches a terminal's whole group; a kill reaches one process.
            (os.killpg if ending == "SIGINT" else os.kill)(process.pid, getattr(signal, ending))
            wait_for(lambda: not any(map(running, children)))
        finally:
            Path("hang").unlink()
        said = process.stderr.read().decode()
    if ending == "SIGINT":
        assert process.returncode == 130
        assert said.startswith("Interrupted with 3 of 6 runs done.")
        assert said.count("\n") == 1
    assert not Path("runs.parquet").exists()

    journal.write_text(journal.read_text() + '{"world": "pa')
    assert "different sweep" in sweep(*MOODY_GRID, "--gap", 3)[2]
    status, _, said = sweep(*MOODY_GRID)
    assert status == 0
    assert "3 of 6 runs are done" in said
    assert rows() == rows("whole.parquet")
    assert not journal.exists()


def test_fill_is_advised_only_where_ratings_are_missing(command):
    write_ratings("full.csv")
    Path("gaps.csv").write_text(Path("full.csv").read_text().rpartition("\n")[0])
    for name in ("full.csv", "gaps.csv"):
        said = command(
            "sweep", "--world", name, "--seeds", 1, "--jobs", 1, "--out", f"{name}.parquet"
        )[2]
        assert "stopped early" in said
        assert ("--fill" in said) == (name == "gaps.csv")


def test_a_failed_run_is_reported_and_tried_again(sweep, moody):
    Path("raise").touch()
    status, _, said = sweep(*MOODY_GRID)
    assert status == 1
    assert "Failed at λ 1, seed 0 1 2: KeyError" in said
    error = "KeyError: '~' (moody.py, line 13)"
    assert [row["error"] for row in rows()] == [None] * 3 + [error] * 3
    assert [row["ovhr_tk"] is None for row in rows()] == [False] * 3 + [True] * 3

    Path("raise").unlink()
    status, _, said = sweep(*MOODY_GRID)
    assert (status, said.count("3 of 6 runs are done")) == (0, 1)
    assert all(row["complete"] for row in rows())

    Path("moody.py").write_text(MOODY + "# edited")
    assert "edited" in sweep(*MOODY_GRID)[2]


def test_a_run_that_kills_its_worker_costs_only_itself(moody):
    Path("die").touch()
    grid = ("--recommender", "moody:Moody", "--lambda", "1,0,0.5", "--seeds", 1, *SMALL)
    done = paris("sweep", *grid, "--out", "runs.parquet", "--jobs", 2)
    assert done.returncode == 1
    assert "Failed at λ 1, seed 0: Its worker died" in done.stderr
    assert [row["complete"] for row in rows()] == [None, True, True]


def test_when_every_run_fails_nothing_is_written(sweep):
    status, _, said = sweep("--solver", "sgd", "--learning-rate", 5, "--seeds", 2, *SMALL)
    assert status == 1
    assert "sgd diverged" in said
    assert not list(Path().iterdir())


def test_other_files_and_other_ratings_are_not_overwritten(sweep):
    write_ratings("ratings.csv")
    grid = ("--world", "ratings.csv", "--seeds", 1, "--steps", 2)
    Path("runs.parquet").write_text("mine")
    assert "--force" in sweep(*grid)[2]
    assert Path("runs.parquet").read_text() == "mine"
    assert sweep(*grid, "--force")[0] == 0
    before = rows()
    assert "different sweep" in sweep(*grid, "--lambda", 1)[2]
    write_ratings("ratings.csv", seed=1)
    assert "--gap does not apply" in sweep(*grid, "--gap", "1,3", out="other.parquet")[2]
    assert "ratings that have changed" in sweep(*grid)[2]
    assert rows() == before
    assert sweep(*grid, "--force")[0] == 0
    assert rows()[0]["mse_test"] != before[0]["mse_test"]


def test_worlds_of_one_name_stay_apart_and_hide_the_home_folder(sweep, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write_ratings("a/ratings.csv")
    write_ratings("$b$/ratings.csv", gap=0)
    worlds = f"{tmp_path}/a/ratings.csv,$b$/ratings.csv"
    status, _, said = sweep("--world", worlds, "--seeds", 1, "--steps", 2, "--plot", "plot.svg")
    assert status == 0
    assert [row["world"] for row in rows()] == ["~/a/ratings.csv", "~/$b$/ratings.csv"]
    assert tmp_path.name not in str([rows(), pq.read_schema("runs.parquet").metadata])
    assert "OVHR is not applicable" in said
    assert "This world has no camps" in Path("plot.svg").read_text("utf-8")
    twice = "a/ratings.csv,a/../a/ratings.csv"
    assert "twice" in sweep("--world", twice, out="other.parquet")[2]


def test_rounds_keep_the_camps_distance_and_the_plot_draws_it(sweep):
    grid = ("--recommender", "random,bridge", "--order", "round", "--drift", "0,0.2", *SMALL)
    assert sweep(*grid, "--seeds", 2, "--plot", "plot.svg")[0] == 0
    still, drifting = rows()[0], rows()[2]
    assert still["camp_distances"] == [2] * 5
    assert drifting["camp_distances"][-1] == drifting["camp_distance"] < 2
    drawn = Path("plot.svg").read_text("utf-8")
    assert all(f"<!-- {text} -->" in drawn for text in ("bridge", "OVHR_tk", "Round", "drift 0.2"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf8_is_saved_drawn_and_resumed(sweep):
    name = os.fsdecode(b"caf\xe9")
    write_ratings(f"{name}.csv")
    grid = ("--world", f"{name}.csv", "--seeds", 1, "--steps", 2)
    status, out, _ = sweep(*grid, "--plot", "plot.svg", out=f"{name}.parquet")
    assert (status, "caf\\xe9" in out) == (0, True)
    assert "already holds" in sweep(*grid, out=f"{name}.parquet")[2]
    Path(f"{name}.parquet").rename("runs.parquet")
    assert rows()[0]["source"].endswith("caf\\xe9.csv")


def test_pairs_and_parameters_are_listed_and_a_helpers_edit_is_noticed(sweep):
    Path("weights.py").write_text("UNIT = 1")
    Path("shifted.py").write_text(SHIFTED)
    names = [
        "shifted:Shifted(by=1,sign=-1)+bridge",
        "shifted:Shifted(by=2,sign=1)",
        "popular+explore",
    ]
    grid = ("--recommender", ",".join(names), "--lambda", 0.4, "--seeds", 1, *SMALL)
    status, out, said = sweep(*grid, "--baseline", names[0], "--json")
    assert status == 0, said
    assert [row["recommender"] for row in rows()] == names
    assert [row["difference"] is None for row in json.loads(out)["rows"]] == [True, False, False]
    assert "already holds" in sweep(*grid)[2]
    Path("weights.py").write_text("UNIT = 2")
    assert "your own code" in sweep(*grid)[2]


@pytest.mark.parametrize("edited", ["worlds/generated.py", "worlds/layouts/long.py"])
def test_runs_are_not_reused_after_an_edit_to_the_package(sweep, monkeypatch, tmp_path, edited):
    copy = shutil.copytree(ROOT / "paris_tui", tmp_path / "copy", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(paris_tui, "__file__", str(copy / "__init__.py"))
    grid = ("--seeds", 1, *SMALL)
    sweep(*grid)
    (copy / "cli" / "sweep.py").write_text("")
    assert "already holds" in sweep(*grid)[2]
    (copy / edited).write_text("")
    assert "before paris-tui" in sweep(*grid)[2]


@pytest.mark.parametrize("name", ["runs.parquet", "runs.parquet.unfinished"])
def test_a_sweep_of_the_first_release_is_refused_or_done_again(sweep, name):
    identity = json.dumps({"grid": "a", "ratings": "b", "code": "c"})
    old = {"world": "paper", "seed": 0, "ovhr_tk": 0.5, "error": None}
    if name.endswith("unfinished"):
        Path(name).write_text(f"{identity}\n{json.dumps(old)}\n")
    else:
        pq.write_table(pa.Table.from_pylist([old], metadata={"paris_sweep": identity}), name)
    before = Path(name).read_bytes()
    status, _, said = sweep("--seeds", 1, *SMALL)
    assert (status, "before paris-tui" in said, Path(name).read_bytes()) == (1, True, before)
    assert sweep("--seeds", 1, *SMALL, "--force")[0] == 0
    assert [row["users"] for row in rows()] == [8]


def test_an_ignored_option_makes_one_cell_and_is_named(sweep):
    grid = ("--recommender", "nmf,popular,paris", "--rank", "2,3", "--phi", "0.5,0.9", *SMALL)
    status, _, said = sweep(*grid, "--lambda", 1, "--seeds", 1, "--plot", "plot.svg")
    assert status == 0
    assert [(row["recommender"], row["rank"], row["phi"]) for row in rows()] == [
        *(("nmf", rank, None) for rank in (2, 3)),
        ("popular", None, None),
        *(("paris", rank, phi) for rank in (2, 3) for phi in (0.5, 0.9)),
    ]
    assert "--phi has no part in nmf, popular." in said
    assert "--rank has no part in popular." in said


def test_the_options_of_worlds_and_users_take_lists(sweep):
    lists = {"cold": "0,0.5", "reinforce": "0,0.2", "items": "all,sided", "common": "0,0.2"}
    assert sweep(*(f"--{n}={v}" for n, v in lists.items()), "--seeds", 1, *SMALL)[0] == 0
    assert len({tuple(row[name] for name in lists) for row in rows()}) == 16
    last = {"cold": 0.5, "reinforce": 0.2, "items": "sided", "common": 0.2}
    summary, _ = run(**last, n_users=8, n_items=60, steps=4)
    assert rows()[-1]["mse_test"] == summary["mse_test"]


def test_a_topics_crowd_is_swept(sweep):
    lines = (f"Statement {'abcdefgh'[n // 8]}{'abcdefgh'[n % 8]},{'LR'[n % 2]}" for n in range(40))
    Path("topic.csv").write_text("\n".join(["statement,side", *lines]))
    status, _, said = sweep("--world", "topic.csv", "--gap", "2,6", "--seeds", 1, "--steps", 1)
    assert status == 0, said
    narrow, wide = rows()
    assert (narrow["gap"], wide["gap"]) == (2, 6)
    assert narrow["consumed_rating"] < wide["consumed_rating"]


def test_a_filled_world_serves_every_seed_and_says_so(sweep):
    write_ratings("ratings.csv")
    lines = Path("ratings.csv").read_text().splitlines()
    Path("ratings.csv").write_text("\n".join(lines[::3]))
    status, out, said = sweep("--world", "paper,ratings.csv", "--fill", "--seeds", 2, "--steps", 2)
    assert (status, "ratings.csv (filled)" in out, "held-out MSE" in said) == (0, True, True)
    assert [row["fill"] for row in rows()] == [None, None, True, True]
    summary = paris_tui.autoplay("ratings.csv", fill=True, seed=1, steps=2).summary
    assert rows()[-1]["mse_test"] == summary["mse_test"]
    assert rows()[-1]["fill_error"] == summary["fill"]["error"]


def test_what_a_mean_hides_is_said(sweep):
    write_ratings("ratings.csv")
    with Path("ratings.csv").open("a") as file:  # as many people again, with one rating each
        file.writelines(f"\nv{n},i{n},5" for n in range(16))
    Path("shifted.py").write_text(SHIFTED)
    grid = ("--world", "ratings.csv", "--recommender", "shifted:Stuck,random", "--lambda", "0,1")
    status, out, said = sweep(*grid, "--seeds", 2, "--steps", 2)
    assert status == 0, said
    assert "50% of users never started" in said
    assert "Stuck fell back on 100% of lists in 1 of 2 cells. Most often: No luck." in said
    assert "blue's means rest on as few as 8 users" in said
    assert f"{np.mean([row['ovhr_tk_blue'] for row in rows()[-2:]]):.1%}" in out.split("by camp")[1]


@pytest.mark.parametrize(
    "arguments",
    [
        "--lambda 0,2",
        "--lambda 0,nan",
        "--lambda 0,,1",
        "--lambda 1:0:0.1",
        "--lambda 0:1:nan",
        "--lambda 0:inf:1",
        "--lambda 0:1:1e-20",
        "--lambda 0:1:0.01 --gap 0:9:0.01",
        "--gap -1",
        "--rank 5,100000",
        "--rank 2.5",
        "--n-users 1000000000",
        "--scenario a,c",
        "--order round --scenario a,b",
        "--recommender paris,nope",
        "--choice top,nope",
        "--user new",
        "--user 1,nobody",
        "--known 0.3,1",
        "--top-k 5,100",
        "--threshold 5,50",
        "--min-ratings 5",
        "--learning-rate 0.1",
        "--seeds 0",
        "--seeds 1000000000",
        "--seeds 1000 --lambda 0:1:0.001",
        "--seed 4294967295",
        "--jobs 0",
        "--jobs 100000",
        "--cluster tcp://127.0.0.1:9 --jobs 2",
        "--cluster=",
        "--baseline nmf",
        "--baseline colour=red",
        "--baseline lambda=7",
        "--metric joy",
        "--plot curves.doc",
        "--plot curves.png --lambda 0,1 --gap 0:9:0.1",
        "--out runs.csv",
    ],
)
def test_a_bad_grid_is_refused_by_name_before_any_run(sweep, arguments):
    status, out, said = sweep(*arguments.split(), jobs=())
    assert (status, out, said.count("\n")) == (1, "", 1)
    assert arguments.split()[0].rstrip("=") in said or "'nobody'" in said
    assert not list(Path().iterdir())
