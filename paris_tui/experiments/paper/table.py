"""Table 1, beside the published one."""

from dataclasses import replace
from typing import Any

from paris_tui.engine.measures.summary import METRICS
from paris_tui.engine.progress import Watcher
from paris_tui.errors import ParisError
from paris_tui.experiments.grid import Grid, seed_range
from paris_tui.experiments.means import means
from paris_tui.experiments.runs import Workers
from paris_tui.experiments.statistics import std_over_users
from paris_tui.experiments.sweep import Row, Sweep
from paris_tui.settings import Settings

SCENARIOS, DISCOVERIES, PHIS = ("a", "b"), (0.2, 0.5, 1.0), (None, 0.9)
# The mean and std of each of METRICS. The paper prints an OVHR's mean in per cent and its std as
# a fraction, and gives NMF one row, with one OVHR.
_NMF = (0.0, 0.0, 0.0, 0.0, 22.02, 5.27, 138.96, 12.55)
PUBLISHED = {
    ("a", 0.0): _NMF,
    ("a", 0.2): (0.0, 0.0, 0.0, 0.0, 57.63, 14.35, 223.31, 32.14),
    ("a", 0.5): (0.0, 0.0, 0.0, 0.0, 146.51, 41.73, 632.21, 57.73),
    ("a", 1.0): (0.48, 0.17, 0.32, 0.12, 383.80, 108.52, 2015.85, 167.46),
    ("b", 0.0): _NMF,
    ("b", 0.2): (0.054, 0.073, 0.049, 0.021, 123.92, 36.76, 813.01, 36.76),
    ("b", 0.5): (0.06, 0.08, 0.181, 0.21, 124.46, 37.29, 299.82, 76.01),
    ("b", 1.0): (0.67, 0.24, 0.68, 0.24, 361.77, 102.74, 1883.50, 237.83),
}
COLUMNS = tuple(f"{metric}{part}" for metric in METRICS for part in ("", "_std"))


def table_sweep(base: Settings, seeds: int) -> Sweep:
    """NMF runs in both scenarios, so that each row's control differs only in the recommender."""
    cells = []
    for scenario in SCENARIOS:
        cells.append(replace(base, recommender="nmf", scenario=scenario))
        cells += [
            replace(base, scenario=scenario, discovery=dial, phi=phi)
            for dial in DISCOVERIES
            for phi in PHIS
        ]
    return Sweep(Grid(cells, seed_range(base.seed, seeds, len(cells)), {}))


def reproduce(sweep: Sweep, workers: Workers, progress: Watcher) -> list[Row]:
    sweep.run(workers, progress)
    if failed := sweep.failed():
        raise ParisError(f"A run of Table 1 failed. {failed[0]['error']}")
    labels = sweep.labels
    controls = {c["scenario"]: n for n, c in enumerate(labels) if c["recommender"] == "nmf"}
    partners = [controls[label["scenario"]] for label in labels]
    table = []
    for cell, runs in zip(means(sweep, partners, "ovhr_tk"), sweep.by_cell(), strict=True):
        row: dict[str, Any] = {n: cell[n] for n in ("recommender", "scenario", "discovery", "phi")}
        for metric in METRICS:
            row[metric], row[f"{metric}_std"] = cell[metric], std_over_users(runs, metric)
            row[f"{metric}_ci"] = cell[f"{metric}_ci"]
        published = dict(zip(COLUMNS, PUBLISHED[row["scenario"], row["discovery"]], strict=True))
        table.append(row | {"p_value": cell["p_value"], "published": published})
    return table
