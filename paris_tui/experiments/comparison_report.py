"""A comparison's tables, and what a reader must know before trusting them."""

from collections import defaultdict
from collections.abc import Iterator

from paris_tui.engine.recommenders import at_zero
from paris_tui.experiments.cautions import cautions, too_few_seeds
from paris_tui.experiments.comparison import Comparison, CostCurve, crossing
from paris_tui.experiments.measures import measures_of
from paris_tui.experiments.sweep import Row, Sweep
from paris_tui.experiments.text_tables import (
    CAMP_COLUMNS,
    TextTable,
    measure_columns,
    tested_columns,
    text_table,
)
from paris_tui.experiments.wording import by_camp, figure, world_title
from paris_tui.text import counted, plain

SHORT = "†"
SHOWN = ("opposite_reach", "ovhr_tk", "common_ground", "ndcg")


class ComparisonReport:
    def __init__(self, comparison: Comparison, sweep: Sweep) -> None:
        self.comparison, self.sweep = comparison, sweep
        self.lines = comparison.lines(sweep)
        self.rows = comparison.rows(self.lines)
        self._tests = sum(row["p_value"] is not None for row in self.rows)
        self._shown = list(map(self._as_shown, self.lines, self.rows))
        # Equal cost on unlike scorers is no equal rating.
        self._unlike_scorers = len(set(map(at_zero, comparison.scorers))) > 1

    def _as_shown(self, line: CostCurve, row: Row) -> Row:
        """A dial that never costs enough is marked, and shown where it is turned furthest."""
        name, measures = self.comparison.dial_of(line.recommender), measures_of(self.sweep.grid)
        if row["seeds"] or not line.seeds:
            return row | {"dial": name, "cost": self.comparison.cost if row["seeds"] else None}
        return row | line.points(measures)[-1] | {"dial": name + SHORT}

    def tables(self, camps: bool = False) -> list[TextTable]:
        """One for each world, all with the same columns; with `camps`, a second by camp."""
        comparison, rows = self.comparison, self._shown
        labels = {"Dial": [row["dial"] for row in rows]}
        columns = labels | {"λ": [figure("discovery", row["discovery"]) for row in rows]}
        if self._any_short():
            columns["Cost"] = [figure("cost", row["cost"]) for row in rows]
        if self._any_on_fewer_seeds():
            columns["Seeds"] = [str(row["seeds"]) for row in rows]
        columns |= tested_columns(rows, comparison.metric, "p_holm")
        shown = [n for n in (*comparison.grid.own.measures, *SHOWN) if any(row[n] for row in rows)]
        columns |= measure_columns(rows, ["consumed_rating"] * self._unlike_scorers + shown)
        of_camps = measure_columns(rows, [*CAMP_COLUMNS, "unreached"])
        tables = []
        for name, world in self.sweep.named_worlds().items():
            title, here = world_title(name, world), [row["world"] == name for row in rows]
            tables.append(text_table(title, columns, 1).only(here))
            if camps and world.camps:
                title = f"{title}: {by_camp(world)}"
                tables.append(text_table(title, labels | of_camps, 1).only(here))
        return tables

    def caption(self) -> str:
        comparison, cell = self.comparison, self.comparison.grid.cells[0]
        shared = comparison.scorer if len(comparison.scorers) == 1 else None
        scorer = plain(shared or "its scorer")
        text = (
            f"Each dial where it costs {_share(comparison.cost)} of the mean rating of what users "
            f"pick, against {scorer} alone, over {counted(cell.steps, 'list')} of {cell.top_k}. "
            f"Means over {counted(len(comparison.grid.seeds), 'seed')}, ± their 95% t interval."
        )
        if self._any_on_fewer_seeds():
            text += " Seeds at which a dial failed, or never cost that much, are left out."
        if self._unlike_scorers:
            text += " The scorers differ, so equal costs are not equal ratings."
        if self._tests:
            text += (
                f" Δ is against {comparison.dial_of(comparison.baseline)}, paired by seed; "
                f"p is Wilcoxon's, with Holm's correction for {counted(self._tests, 'test')}."
            )
        if self._any_short():
            text += f" {SHORT} never costs that much, so it is shown at its last λ, and not tested."
        if any(line.world.fill for line in self.lines):
            text += " In a filled world, a model supplies the ratings that were never given."
        return text

    def cautions(self) -> Iterator[str]:
        comparison = self.comparison
        yield from too_few_seeds(len(comparison.grid.seeds), self._tests)
        doubted = defaultdict(list)
        for line, row in zip(self.lines, self.rows, strict=True):
            for doubt, particulars in self._doubts(line, row):
                name = comparison.dial_of(line.recommender)
                doubted[f"In {line.world_name}, {doubt}"].append(name + particulars)
        yield from (f"{doubt}: {', '.join(names)}." for doubt, names in doubted.items())
        yield from cautions(self.sweep, self._shown)

    def _any_on_fewer_seeds(self) -> bool:
        return any(row["seeds"] < len(self.comparison.grid.seeds) for row in self._shown)

    def _any_short(self) -> bool:
        return any(row["dial"].endswith(SHORT) for row in self._shown)

    def _doubts(self, line: CostCurve, row: Row) -> Iterator[tuple[str, str]]:
        """What makes a row less than a figure at the cost, and the particulars."""
        cost, points = self.comparison.cost, line.points([])
        if line.recommender == self.comparison.baseline and not row["seeds"]:
            yield "nothing is tested, since the --baseline has no figure at the cost", ""
        if len(points) == 1:
            yield "these have no dial, and so no cost", ""
        elif points and not row["seeds"]:
            yield f"these never cost {_share(cost)}", f" (at most {row['highest_cost']:z.1%})"
        elif row["seeds"] < len(line.seeds):
            seeds = f" ({row['seeds']} of {len(line.seeds)})"
            yield f"these cost {_share(cost)} at only some seeds, which their means rest on", seeds
        elif (found := crossing(points, cost)) and found.above["cost"] - found.below["cost"] > cost:
            ends = (
                f"{each['cost']:z.0%} at λ {each['discovery']:.3g}"
                for each in (found.below, found.above)
            )
            rough = "these leap past the cost, so their figures are rough without a finer --lambda"
            yield rough, f" ({', '.join(ends)})"


def _share(cost: float) -> str:
    return f"{100 * cost:.6g}%"
