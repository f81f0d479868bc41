"""The paper's tables as text, and the folder that `paris paper --out` writes."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from paris_tui.engine.measures.summary import METRICS
from paris_tui.errors import ParisError
from paris_tui.experiments.measures import TITLES
from paris_tui.experiments.paper.figures import draw
from paris_tui.experiments.paper.traces import EPOCHS, FIGURES, Trace
from paris_tui.experiments.sweep import Row
from paris_tui.experiments.text_tables import TextTable
from paris_tui.experiments.typesetting import markdown
from paris_tui.experiments.values import spelled
from paris_tui.experiments.wording import figure, p_value, spread
from paris_tui.recording.destination import Destination
from paris_tui.shell import expanded
from paris_tui.text import counted

NAMES = {"nmf": "NMF", "paris": "PaRIS"}
HEADINGS = ("Method", "Source", *(TITLES[metric] for metric in METRICS), "p")


def lines(rows: Sequence[Row]) -> Iterator[list[str]]:
    """Under HEADINGS: ours at each Φ, then the published figures."""

    def cells(figures: Row) -> list[str]:
        return [spread(metric, figures[metric], figures[f"{metric}_std"]) for metric in METRICS]

    for (scenario, dial), group in groupby(rows, lambda row: (row["scenario"], row["discovery"])):
        ours = list(group)
        method = f"({scenario}) λ {dial:g}" if dial else f"({scenario}) NMF"
        for row in ours:
            source = "classifier" if row["phi"] is None else f"Φ {spelled('phi', row['phi'])}"
            yield [method, source if dial else "ours", *cells(row), p_value(row["p_value"])]
            method = ""
        yield ["", "published", *cells(ours[0]["published"]), ""]


def caption(seeds: range) -> str:
    return (
        f"Mean ± standard deviation over the users of {counted(len(seeds), 'seed')}. In (a) every "
        "user has λ, and in (b) only the acting user. p is Wilcoxon's test of OVHR_tk against NMF, "
        "paired by seed, and is blank where every difference is zero. The published errors cannot "
        "be means on a scale of 1 to 10, so compare their order and not their size."
    )


def trace_row(trace: Trace) -> Row:
    return {
        "recommender": trace.recommender,
        "gap": trace.gap,
        "ovhr_tk": trace.ovhr_tk,
        "mse_test_start": trace.mse_test.item(0),
        "mse_test": trace.mse_test.item(-1),
        "objective_start": float(trace.threads[:, 0].mean()),
        "objective": float(trace.threads[:, -1].mean()),
    }


class PaperFiles:
    """Refuses at once if any of its files is in the way."""

    def __init__(self, path: Path, force: bool) -> None:
        self.path = path = expanded(path)
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise ParisError(f"--out must be a folder, and {path} cannot be: {reason}.") from error
        self._csv = Destination(path / "table1.csv", force)
        self._markdown = Destination(path / "table1.md", force)
        self._figures = {
            name: [Destination(path / f"figure{n}{kind}", force) for kind in (".png", ".pdf")]
            for n, name in enumerate(FIGURES, 1)
        }
        self.files = [self._csv, self._markdown, *(f for fs in self._figures.values() for f in fs)]

    def write(self, rows: Sequence[Row], traces: Sequence[Trace], seeds: range) -> None:
        texts = {self._csv: _csv(rows), self._markdown: _markdown(rows, traces, seeds)}
        for destination, text in texts.items():
            with destination.writing() as file:
                file.write(text.encode())
        for name, files in self._figures.items():
            draw(name, traces, *files)


def _csv(rows: Sequence[Row]) -> str:
    def flat(row: Row) -> Iterator[tuple[str, object]]:
        for name, value in row.items():
            if name == "published":
                yield from ((f"published_{key}", each) for key, each in value.items())
            elif name.endswith("_ci"):
                yield from zip((f"{name}_low", f"{name}_high"), value or (None, None), strict=True)
            else:
                yield name, value

    text, records = io.StringIO(), [dict(flat(row)) for row in rows]
    writer = csv.DictWriter(text, list(records[0]))
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def _markdown(rows: Sequence[Row], traces: Sequence[Trace], seeds: range) -> str:
    headings = (
        *("Method", "Gap", "OVHR_tk", "Test MSE, start", "Test MSE, end"),
        *("J, epoch 0", f"J, epoch {EPOCHS}"),
    )
    figures = (
        [
            NAMES[row["recommender"]],
            f"{row['gap']:g}",
            figure("ovhr_tk", row["ovhr_tk"]),
            *(f"{value:.3f}" for value in list(row.values())[3:]),
        ]
        for row in map(trace_row, traces)
    )
    about = "The runs of Figures 1 and 2. J is per known rating, and the mean of the threads."
    first = markdown([TextTable("", HEADINGS, list(lines(rows)), 2)], caption(seeds))
    return first + "\n" + markdown([TextTable("", headings, list(figures), 2)], about)
