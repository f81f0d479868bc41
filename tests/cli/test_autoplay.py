import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from paris_tui import __version__
from tests.runs import patchy
from tests.support import DATA, PARIS, needs_data, paris, paris_json, refusal

LONG = "--n-users 600 --n-items 4000 --known 0.02 --steps 1000"


def write_ratings(path, matrix):
    rows = [f"u{u},i{i},{matrix[u, i]:.2f}" for u, i in np.argwhere(~np.isnan(matrix))]
    path.write_text("\n".join(["user,item,rating", *rows]))


@pytest.mark.parametrize(
    "options",
    [
        "--lambda 1 --phi 0.9",
        "--lambda 0.9 --scenario b --steps 5",
        "--recommender bridge --lambda 0.6 --order round --choice taste --drift 0.05",
    ],
)
def test_replay_and_pandas_give_autoplays_own_figures(options):
    played = paris_json("autoplay", *options.split())
    assert set(played.pop("seconds")) == {"load", "fit", "loop"}
    assert os.listdir("sessions") == [Path(played["session"]).name]
    assert paris_json("replay", played["session"]) == played

    events = pd.read_parquet(played["session"])
    assert len(events) == len(pl.read_parquet(played["session"]))
    counted = duckdb.read_parquet(played["session"]).aggregate("count(rating)").fetchall()
    assert counted == [(played["steps"],)]
    shown = events[events.event.isin(["rate", "skip"])].explode(["shown", "shown_camp"])
    shown["opposite"] = shown.shown_camp == -shown.camp
    for name, rows in {"ovhr_tk": shown, "ovhr_u": shown[shown.shown == shown["item"]]}.items():
        by_user = rows.groupby("user").opposite.mean()
        assert (by_user.mean(), by_user.std()) == pytest.approx(
            (played[name], played[f"{name}_std"])
        )
    last = events.groupby("user").last()
    assert last.mse_test.mean() == pytest.approx(played["mse_test"])
    opposite = shown[shown.opposite].user.unique()
    baseline = None if "--drift" in options else last.opposite_baseline[opposite].mean()
    assert played["opposite_baseline"] == pytest.approx(baseline)


def test_the_summary_is_readable_and_no_save_leaves_nothing():
    done = paris("autoplay", "--no-save", "--steps", 2, "--recommender", "nmf", "--lambda", 1)
    assert "50 users, 100 ratings" in done.stdout and "OVHR_tk" in done.stdout
    assert "nmf has no dial" in done.stderr and not os.listdir()
    assert "perfect quota" not in done.stdout and "rests on" not in done.stderr


def test_the_summary_shows_each_camp_and_what_its_means_rest_on(command):
    write_ratings(Path("few.csv"), patchy(n_users=14)[0])
    run = "autoplay --world few.csv --fill --camp-names Ayes,[Noes] --recommender bridge --no-save"
    run += " --lambda 0.4 --steps 3"
    _, printed, said = command(*run.split())
    summary = json.loads(command(*run.split(), "--json")[1])
    assert printed.startswith("few.csv, filled") and f"{summary['fill']['error']:.2f}" in said
    for camp, label in (("red", "▲ Ayes"), ("blue", "● [Noes]")):
        own = summary["by_camp"][camp]
        assert f"{label} {own['users']} {own['ovhr_tk']:.1%}" in " ".join(printed.split())
        assert f"for {label[2:]} rests on only {own['users']} users" in said


def test_a_shared_session_does_not_say_where_home_is(tmp_path):
    home = tmp_path / "private-name"
    home.mkdir()
    write_ratings(home / "mine.csv", patchy()[0])
    environment = {**os.environ, "HOME": str(home), "USERPROFILE": str(home)}
    paris_json("autoplay", "--world", home / "mine.csv", "--out", "s.parquet", env=environment)
    assert b"private-name" not in Path("s.parquet").read_bytes()
    assert (
        json.loads(pq.read_metadata("s.parquet").metadata[b"paris"])["settings"]["world"]
        == "~/mine.csv"
    )


def test_sparse_ratings_with_no_camps_say_so(tmp_path):
    matrix = np.random.default_rng(0).uniform(1, 10, (30, 40))
    matrix[5:, 6:] = np.nan
    write_ratings(tmp_path / "thin.csv", matrix)
    done = paris("autoplay", "--world", "thin.csv", "--no-save")
    assert "n/a" in done.stdout and "OVHR is not applicable" in done.stderr
    assert "25 users never started" in done.stderr and "--min-ratings" in done.stderr


@needs_data
def test_brexit_uses_only_votes_on_record():
    folder = DATA / "polis" / "brexit-consensus"
    summary = paris_json("autoplay", "--world", folder, "--lambda", 1)
    votes = pd.read_csv(folder / "participants-votes.csv", dtype=str, index_col="participant")
    rated = pd.read_parquet(summary["session"]).dropna(subset="rating")
    recorded = [votes.at[user, item] for user, item in zip(rated.user, rated["item"], strict=True)]
    assert recorded == rated.rating.map({1: "-1", 10: "1"}).tolist() and len(recorded) > 500
    titles = json.loads(pq.read_metadata(summary["session"]).metadata[b"paris"])["titles"]
    assert min(map(len, titles.values())) > 15


def test_a_recommender_in_the_current_folder_is_found():
    Path("mine.py").write_text(
        "from paris_tui.engine.recommenders.baselines import Popular\nclass Mine(Popular): pass"
    )
    script = Path(sys.executable).with_name("paris")
    command = [script, "autoplay", "--recommender", "mine:Mine", "--steps", "1", "--json"]
    assert json.loads(subprocess.check_output(command))["recommender"] == "mine:Mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--lambda nan", "--lambda must be a number from 0 to 1"),
        ("--lambda much", "--lambda"),
        ("--n-users 1000000000", "--n-users"),
        ("--user nobody", "no user 'nobody'"),
        ("--user new", "paris play"),
        ("--world atlantis", "atlantis"),
        ("--recommender magic", "no --recommender 'magic'"),
        ("--no-save --out x", "contradict"),
        ("--out x.csv", "name it x.parquet"),
        ("--out kept", "already exists"),
        ("--out kept/inside.parquet", "Cannot save"),
        ("--solver sgd --learning-rate 1 --out kept --force", "diverged"),
    ],
)
def test_bad_input_gets_a_sentence_and_changes_nothing(arguments, cause, command):
    Path("kept").write_text("mine")
    status, _, said = command("autoplay", *arguments.split())
    assert status and cause in said
    assert os.listdir() == ["kept"] and Path("kept").read_text() == "mine"


@pytest.mark.skipif(os.name == "nt", reason="sends Unix signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run(name):
    command = [*PARIS, "autoplay", *LONG.split(), "--out", "s.parquet", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while not any(Path().glob("*.partial")) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.2)
        process.send_signal(getattr(signal, name))
        printed, said = process.communicate()
    if name == "SIGKILL":
        assert not list(Path().glob("*.parquet"))
        return
    summary = paris_json("replay", "s.parquet")
    assert process.returncode == 128 + getattr(signal, name) and b"Incomplete" in said
    assert not summary["complete"] and summary["steps"] == json.loads(printed)["steps"] < 600_000
    assert os.listdir() == ["s.parquet"]


def test_help_is_light_and_headless_commands_never_import_textual():
    def imported(*arguments):
        done = paris(*arguments, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
        assert done.returncode == 0
        return {line.split("|")[-1].strip() for line in done.stderr.splitlines()}

    assert not {"numpy", "textual"} & imported("--help")
    for command in ("autoplay --steps 1 --out s.parquet", "replay s.parquet --json", "inspect"):
        assert {"numpy", "textual"} & imported(*command.split()) == {"numpy"}


def test_version():
    assert paris("--version").stdout == f"paris-tui {__version__}\n"


def test_shell_completion_offers_commands_and_options():
    def offered(*words):
        typed = {"COMP_WORDS": " ".join(words), "COMP_CWORD": str(len(words) - 1)}
        return paris(env={**os.environ, "_PARIS_COMPLETE": "complete_bash", **typed}).stdout.split()

    assert offered("paris", "auto") == ["autoplay"]
    assert offered("paris", "play", "--lam") == ["--lambda"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory limit that is enforced")
@pytest.mark.parametrize(
    "arguments",
    [
        "autoplay --rank 100000",
        "autoplay --n-users 5000000 --n-items 2000000",
        "inspect --n-items 1000000000",
        "sweep --out x.parquet --lambda 0:1:0.0000000001",
        "paper --seeds 1000000000",
    ],
)
def test_absurd_sizes_are_refused_in_little_memory(arguments):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))

    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    assert arguments.split()[-2] in refusal(*arguments.split(), preexec_fn=cap, env=environment)


def test_a_name_may_begin_with_a_tilde(command):
    command("autoplay", "--steps", 1, "--out", "~draft.parquet")
    assert json.loads(command("replay", "~draft.parquet", "--json")[1])["steps"] == 50
