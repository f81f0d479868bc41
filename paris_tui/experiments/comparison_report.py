"""A comparison's tables, its files, and what a reader must know before trusting them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import compress
from pathlib import Path

from paris_tui.errors import ParisError
from paris_tui.experiments.cautions import cautions, too_few_seeds
from paris_tui.experiments.comparison import Comparison, Line, crossing
from paris_tui.experiments.drawing import figure_file
from paris_tui.experiments.frontier import draw_frontier
from paris_tui.experiments.names import figure, world_title
from paris_tui.experiments.sweep import Row, Sweep
from paris_tui.experiments.text_tables import (
    EXPOSURE,
    TextTable,
    measure_columns,
    tested_columns,
    text_table,
)
from paris_tui.experiments.typesetting import FORMATS
from paris_tui.recording.destination import Destination
from paris_tui.text import counted, plain

SHOWN = ("opposite_reach", "ovhr_tk", "common_ground", "ndcg")


class ComparisonReport:
    def __init__(self, comparison: Comparison, sweep: Sweep) -> None:
        self.comparison, self.sweep = comparison, sweep
        self.lines = comparison.lines(sweep)
        self.rows = comparison.rows(self.lines)
        self._tests = sum(row["p_value"] is not None for row in self.rows)

    def tables(self, camps: bool = False) -> list[TextTable]:
        """One for each world, all with the same columns; with `camps`, a second by camp."""
        comparison, rows = self.comparison, self.rows
        labels = {"Dial": [comparison.dial_of(row["recommender"]) for row in rows]}
        columns = labels | {"λ": [figure("discovery", row["discovery"]) for row in rows]}
        if any(0 < row["seeds"] < len(comparison.grid.seeds) for row in rows):
            columns["Seeds"] = [str(row["seeds"]) for row in rows]
        columns |= tested_columns(rows, comparison.metric, "p_holm")
        shown = [n for n in (*comparison.grid.own.measures, *SHOWN) if any(row[n] for row in rows)]
        kinds = {"": columns | measure_columns(rows, shown)}
        if camps and (by_camp := measure_columns(rows, [*EXPOSURE["by camp"], "unreached"])):
            kinds[": by camp"] = labels | by_camp
        tables = []
        for name, world in self.sweep.named_worlds().items():
            for subject, every in kinds.items():
                table = text_table(world_title(name, world) + subject, every, 1)
                own = compress(table.rows, (row["world"] == name for row in rows))
                tables.append(table._replace(rows=list(own)))
        return tables

    def caption(self) -> str:
        comparison, cell = self.comparison, self.comparison.grid.cells[0]
        scorer = plain(comparison.scorer or "its scorer")
        text = (
            f"Each dial where it costs {_share(comparison.cost)} of the mean rating of what users "
            f"pick, against {scorer} alone, over {counted(cell.steps, 'list')} of {cell.top_k}. "
            f"Means over {counted(len(comparison.grid.seeds), 'seed')}, ± their 95% t interval."
        )
        if self._tests:
            text += (
                f" Δ is against {comparison.dial_of(comparison.baseline)}, paired by seed; "
                f"p is Wilcoxon's, with Holm's correction for {counted(self._tests, 'test')}."
            )
        if not all(row["seeds"] for row in self.rows):
            text += " A row of n/a is a dial that never costs that much."
        if any(line.world.fill for line in self.lines):
            text += " In a filled world, a model supplies the ratings that were never given."
        return text

    def cautions(self) -> Iterator[str]:
        comparison = self.comparison
        yield from too_few_seeds(len(comparison.grid.seeds), self._tests)
        for line, row in zip(self.lines, self.rows, strict=True):
            yield from self._about_cost(line, row)
        yield from cautions(self.sweep, [row for row in self.rows if row["seeds"]])

    def _about_cost(self, line: Line, row: Row) -> Iterator[str]:
        cost, metric = self.comparison.cost, self.comparison.metric
        who, points = f"In {line.world_name}, {line.recommender}", line.points([metric])
        if len(points) == 1:
            yield f"{who} has no dial, so it has no cost to compare at."
        elif points and not row["seeds"]:
            most = max(points[1:], key=lambda point: point["cost"])
            yield (
                f"{who} never costs {_share(cost)}: at most {most['cost']:.1%}, at λ "
                f"{most['discovery']:.3g}, where {metric} is {figure(metric, most[metric])}."
            )
        elif row["seeds"] < len(line.seeds):
            yield f"{who} costs {_share(cost)} at only {row['seeds']} of {len(line.seeds)} seeds."
        elif (found := crossing(points, cost)) and found.above["cost"] - found.below["cost"] > cost:
            ends = (f"{each['cost']:.1%} at λ {each['discovery']:.3g}" for each in found[:2])
            yield (
                f"{who} leaps from a cost of {' to '.join(ends)}, so its figures are rough; "
                "give --lambda values between those."
            )


class ComparisonFiles:
    """Refuses at once if any of them is in the way."""

    def __init__(self, tables: Sequence[Path], plot: Path | None, force: bool) -> None:
        for path in tables:
            if path.suffix.lower() not in FORMATS:
                raise ParisError(
                    f"--table must end in {' or '.join(FORMATS)}, and {path} does not."
                )
        self._tables = [Destination(path, force) for path in dict.fromkeys(tables)]
        self._plots = [figure_file(plot, force)] if plot else []

    @contextmanager
    def claimed(self) -> Iterator[None]:
        with ExitStack() as stack:
            for file in (*self._tables, *self._plots):
                stack.enter_context(file)
            yield

    def write(self, report: ComparisonReport) -> None:
        for table in self._tables:
            text = FORMATS[table.path.suffix.lower()](report.tables(), report.caption())
            with table.writing() as file:
                file.write(text.encode())
        for plot in self._plots:
            draw_frontier(report.comparison, report.lines, report.rows, plot)


def _share(cost: float) -> str:
    return f"{100 * cost:.6g}%"
