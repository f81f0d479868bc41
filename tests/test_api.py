import math
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import typer

import paris_tui
from paris_tui import ParisError
from paris_tui.cli.main import app
from paris_tui.settings import Settings
from tests.runs import patchy

NUMBERS = [each for each in Settings.options().values() if each.kind in (int, float)]


def timeless(run):
    return run.events.drop_columns("time")


def test_any_kind_of_table_gives_the_same_run():
    matrix, _ = patchy()
    users, items = np.nonzero(~np.isnan(matrix))
    columns = {"user": users, "item": items, "rating": matrix[users, items].round()}
    runs = [
        paris_tui.autoplay(paris_tui.load_world(table(columns)), discovery=1, steps=3)
        for table in (pd.DataFrame, pl.DataFrame, pa.table)
    ]
    runs.append(paris_tui.autoplay(pd.DataFrame(columns), discovery=1, steps=3))
    assert runs[0].summary["ovhr_tk"] > 0
    assert all(
        run.summary == runs[0].summary and timeless(run) == timeless(runs[0]) for run in runs
    )


def test_a_saved_run_opens_as_it_was_and_is_not_overwritten():
    run = paris_tui.autoplay(paris_tui.load_world(gap=4), seed=2, steps=3, user=7, out="s.parquet")
    assert paris_tui.open_session("s.parquet") == run
    assert timeless(run) == timeless(paris_tui.autoplay(gap=4, seed=2, steps=3, user="7"))
    with pytest.raises(ParisError, match="already exists"):
        paris_tui.autoplay(out=Path("s.parquet"))


def test_instances_plug_in():
    class Last(paris_tui.Choice):
        def pick(self, appeal, rng):
            return np.full(len(appeal), 4)

    events = paris_tui.autoplay(choice=Last(), user="1").events.to_pylist()[1:]
    assert len(events) == 30 and all(row["item"] == row["shown"][4] for row in events)


@pytest.mark.parametrize("option", NUMBERS, ids=lambda option: option.flag)
def test_every_number_is_checked_by_name(option):
    beyond = [option.limits[0] - 1, option.limits[1] + 1] if option.limits else []
    for value in (math.nan, math.inf, "3", True, 10**400, *beyond):
        with pytest.raises(ParisError, match=option.flag):
            paris_tui.autoplay(**{option.name: value})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lamda": 1}, "no option 'lamda'"),
        ({"scenario": "c"}, "--scenario must be a or b"),
        ({"scenario": "b", "order": "round"}, "--order round needs"),
        ({"learning_rate": 0.1}, "only with --solver sgd"),
        ({"drift": 0.1, "drift_model": "a:B"}, "one or the other"),
        ({"n_users": 10**6, "n_items": 10**6}, "over the limit"),
        ({"n_users": 10**5, "n_items": 20, "rank": 100}, "--rank can be at most 44"),
        (
            {"world": pa.table({"user": [1, 2], "item": [1, 2], "rating": [1, 5]}), "gap": 3},
            "--gap does not apply",
        ),
        ({"min_ratings": 3}, "--min-ratings does not apply"),
        ({"threshold": 11}, "--threshold must be above 1 and at most 10"),
        ({"recommender": object()}, "--recommender must be"),
        ({"recommender": "no.such:Thing"}, "could not be loaded"),
        ({"recommender": "os:getcwd"}, "subclass of paris_tui.Recommender"),
        ({"choice": "whim"}, "random, top, taste"),
        ({"out": 3}, "out must be"),
        ({"world": 3}, "table"),
    ],
)
def test_other_mistakes_are_named(options, cause):
    with pytest.raises(ParisError, match=cause):
        paris_tui.autoplay(**options)


def test_a_loaded_world_cannot_be_read_again():
    with pytest.raises(ParisError, match="give gap to load_world"):
        paris_tui.autoplay(paris_tui.load_world(), gap=3)


def test_every_command_has_an_example():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"paris {name}" in command.epilog
