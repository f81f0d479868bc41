import csv
import json
from itertools import pairwise
from pathlib import Path

import pytest

QUICK = ("paper", "--seeds", 1, "--steps", 2, "--jobs", 1)


def test_the_table_and_the_figures_are_written(command):
    result = json.loads(command(*QUICK, "--out", "results", "--json")[1])
    rows = {(r["scenario"], r["discovery"], r["phi"]): r for r in result["rows"]}
    assert len(rows) == 14
    assert rows["b", 0.5, 0.9]["published"]["ovhr_tk"] == 0.181
    assert rows["a", 0, None]["recommender"] == "nmf"
    for scenario in "ab":
        for phi in (None, 0.9):
            keys = [(scenario, 0, None), *((scenario, dial, phi) for dial in (0.2, 0.5, 1))]
            assert all(rows[a]["mse_train"] < rows[b]["mse_train"] for a, b in pairwise(keys))
    assert [each["gap"] for each in result["figures"]] == [0, 2, 4, 6] * 2

    folder = Path("results")
    starts = {"png": b"\x89PNG", "pdf": b"%PDF"}
    figures = {f"figure{n}.{kind}": start for n in (1, 2) for kind, start in starts.items()}
    assert {file.name for file in folder.iterdir()} == {"table1.csv", "table1.md", *figures}
    assert all((folder / name).read_bytes().startswith(start) for name, start in figures.items())
    saved = list(csv.DictReader((folder / "table1.csv").read_text().splitlines()))
    assert [float(row["mse_test"]) for row in saved] == [row["mse_test"] for row in result["rows"]]
    assert "| published | 67.0% ± 24.0 |" in (folder / "table1.md").read_text("utf-8")

    before = (folder / "table1.csv").read_bytes()
    assert "--force" in command(*QUICK, "--out", "results")[2]
    assert (folder / "table1.csv").read_bytes() == before


def test_the_terminal_version_fits_80_columns(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    shown = command("paper", "--seeds", 1, "--steps", 1, "--jobs", 1)[1]
    assert max(map(len, shown.splitlines())) <= 80
    assert "2015.85±167.46" in shown
    nmf, ours = shown.split("Figure 1")[1].split("One red user")[0].split("Figure 2")
    assert (nmf.count("▲"), nmf.count("●")) == (20, 0)
    assert "●" in ours
    assert not list(Path().iterdir())


@pytest.mark.parametrize("option", [("--seeds", 0), ("--jobs", -1), ("--out", "taken")])
def test_bad_options_are_named(command, option):
    Path("taken").touch()
    status, _, said = command("paper", *option)
    assert (status, option[0] in said) == (1, True)
