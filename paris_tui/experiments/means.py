"""Each cell of a sweep, summed up over the seeds."""

from collections.abc import Iterable, Sequence

from paris_tui.engine.measures.intervals import estimate
from paris_tui.experiments.measures import measures_of
from paris_tui.experiments.statistics import differences, wilcoxon
from paris_tui.experiments.sweep import Row, Sweep


def means(sweep: Sweep, partners: Sequence[int | None], metric: str) -> list[Row]:
    """For each cell: its settings, each measure's mean and interval, and the paired comparison."""
    cells, measures = sweep.by_cell(), measures_of(sweep.grid)
    return [
        {name: value for name, value in label.items() if name != "seed"}
        | over_seeds(runs, measures)
        | paired(runs, [] if partner is None else cells[partner], metric)
        for label, runs, partner in zip(sweep.labels, cells, partners, strict=True)
    ]


def over_seeds(runs: Sequence[Row], measures: Iterable[str]) -> Row:
    row: Row = {"seeds": len(runs)}
    for name in measures:
        row[name], row[f"{name}_ci"] = estimate(run[name] for run in runs)
    return row


def paired(runs: Sequence[Row], baseline: Sequence[Row], metric: str) -> Row:
    by_seed = differences(runs, baseline, metric)
    mean, interval = estimate(by_seed.tolist())
    return {"difference": mean, "difference_ci": interval, "p_value": wilcoxon(by_seed)}
