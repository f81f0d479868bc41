import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from scipy import stats

from paris_tui.engine.recommenders import DIALS
from tests.experiments.support import SMALL, write_ratings


@pytest.fixture
def compare(command):
    return lambda *arguments: command("compare", "--jobs", 1, *arguments)


def test_the_figures_are_recounted_from_the_runs(compare):
    grid = ("--recommender", "bridge,explore,popular+explore,nmf", "--lambda", "0.3,1", *SMALL)
    grid += ("--seeds", 6, "--cost", 0.05, "--out", "runs.parquet")
    status, out, said = compare(*grid, "--json")
    assert status == 0
    bridge, explore, _, nmf = json.loads(out, parse_constant=pytest.fail)["rows"]
    runs = pd.read_parquet("runs.parquet")
    assert len(runs) == 6 * (2 + 3 * 2)  # each scorer runs alone once

    def reach(dial):
        for _, seed in runs[runs.recommender.isin(["nmf", dial])].groupby("seed"):
            line = seed.sort_values("discovery")
            costs = (1 - line.consumed_rating / line.consumed_rating.iloc[0]).to_numpy()
            past = np.argmax(costs >= 0.05)
            ends = slice(past - 1, past + 1)
            yield np.interp(0.05, costs[ends], line.opposite_reach.iloc[ends])

    ours, theirs = (np.array(list(reach(dial))) for dial in ("explore", "bridge"))
    assert (explore["opposite_reach"], bridge["opposite_reach"]) == pytest.approx(
        (ours.mean(), theirs.mean())
    )
    own_interval = stats.ttest_1samp(ours, 0).confidence_interval()
    assert explore["opposite_reach_ci"] == pytest.approx(own_interval)
    assert explore["difference_ci"] == pytest.approx(
        stats.ttest_rel(ours, theirs).confidence_interval()
    )
    assert explore["p_value"] == pytest.approx(stats.wilcoxon(ours - theirs).pvalue)
    assert (nmf["opposite_reach"], nmf["seeds"]) == (None, 0)
    assert "no dial, and so no cost: nmf" in said
    assert "With fewer than 7 seeds" in said

    status, out, said = compare(*grid)
    assert "already holds" in said
    assert f"{ours.mean():.2f}" in out
    assert f"{explore['p_holm']:.3f}" in out
    assert "Holm's correction for 2 tests" in out


def test_a_scorer_goes_under_bare_dials_and_unlike_scorers_show_their_ratings(compare):
    grid = ("--scorer", "mf", "--lambda", 1, "--seeds", 2, *SMALL, "--recommender")
    mixed = "bridge,popular+bridge,paris,mf+bridge"
    rows = json.loads(compare(*grid, mixed, "--json")[1])["rows"]
    assert [row["recommender"] for row in rows] == ["mf+bridge", "popular+bridge", "paris"]
    for number, (names, differ) in enumerate([(mixed, True), ("bridge,explore", False)]):
        compare(*grid, names, "--table", f"{number}.md")
        table = Path(f"{number}.md").read_text("utf-8")
        assert ("Rating of picks" in table, "against mf alone" in table) == (differ, not differ)


def test_with_no_options_it_takes_every_dial_and_saves_nothing(compare, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    status, out, _ = compare("--seeds", 2, "--lambda", 1, *SMALL)
    table = out.split("Each dial")[0].replace("†", " ").splitlines()
    assert status == 0
    assert {*DIALS, "paris"} <= {line.split()[0] for line in table if line.strip()}
    assert max(map(len, table)) <= 80
    assert not list(Path().iterdir())


def test_a_worlds_name_stays_text_in_the_tables_and_the_picture(compare):
    name = "[a]_50%&$x$|<b>*c*#1.csv"
    write_ratings(name)
    write_ratings("flat.csv", gap=0)
    grid = ("--world", f"{name},flat.csv", "--scorer", "popular", "--recommender", "bridge,explore")
    files = ("--table", "t.md", "--table", "t.tex", "--plot", "frontier.svg")
    status, _, said = compare(*grid, *files, "--lambda", 1, "--seeds", 2, "--steps", 2)
    assert status == 0, said
    html = MarkdownIt("commonmark").enable("table").render(Path("t.md").read_text("utf-8"))
    assert "<strong>[a]_50%&amp;$x$|&lt;b&gt;*c*#1.csv</strong>" in html
    assert (html.count("<table>"), html.count("<td>explore")) == (2, 2)
    assert "against popular alone" in html
    latex = Path("t.tex").read_text("ascii")
    assert r"\textbf{{[}a{]}\_50\%\&\$x\$$|$$<$b$>${*}c{*}\#1.csv}" in latex
    assert "Undefined here" in Path("frontier.svg").read_text("utf-8")
    assert "--force" in compare(*grid, *files)[2]


@pytest.mark.parametrize(
    "arguments",
    [
        "--cost 0",
        "--cost 10",
        "--cost nan",
        "--lambda 0",
        "--baseline random",
        "--metric joy",
        "--table dials.doc",
        "--plot dials.doc",
        "--out dials.csv",
        "--recommender bridge,nope",
        "--scorer bridge",
        "--scorer nope",
        "--order round --scenario b",
    ],
)
def test_a_mistake_is_refused_by_name_before_any_run(compare, arguments):
    status, out, said = compare(*arguments.split())
    assert (status, out, said.count("\n")) == (1, "", 1)
    assert arguments.split()[0] in said
    assert not list(Path().iterdir())


@pytest.mark.parametrize("words", [(), ("compare",), ("inspect",)])
def test_a_flag_shows_no_value_in_the_help(command, words):
    status, out, _ = command(*words, "--help")
    assert (status, "--help" in out, "<bool>" in out) == (0, True, False)
