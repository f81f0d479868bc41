"""A comparison's figure: what each dial buys, against what it costs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from paris_tui.experiments.comparison import Comparison, CostCurve
from paris_tui.experiments.drawing import panels, percent, style
from paris_tui.experiments.measures import SHARES
from paris_tui.experiments.sweep import Row
from paris_tui.experiments.wording import title, world_title
from paris_tui.recording.destination import Destination

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SPAN = 2.5  # the axis ends at this many times the cost, so that the comparison fills the panel


def draw_frontier(
    comparison: Comparison, lines: Sequence[CostCurve], rows: Sequence[Row], file: Destination
) -> None:
    names = dict.fromkeys(line.recommender for line in lines)
    styles = {comparison.dial_of(name): style(number) for number, name in enumerate(names)}
    worlds = {line.world_name: world_title(line.world_name, line.world) for line in lines}
    # The two senses of bridging stand beside the metric: the other side's items, and both sides'.
    measures = [comparison.metric]
    for name in ("ovhr_tk", "common_ground"):
        found = any(run.get(name) for line in lines for seed in line.seeds for run in seed)
        measures += [name] * (found and name not in measures)
    with panels(list(worlds.values()), len(measures), styles, file) as columns:
        for world, column in zip(worlds, columns, strict=True):
            here = [(a, row) for a, row in zip(lines, rows, strict=True) if a.world_name == world]
            for axes, measure in zip(column, measures, strict=True):
                for number, (line, row) in enumerate(here):
                    _curve(axes, line.points([measure]), row, measure, comparison.cost, number)
                _frame(axes, measure, comparison.cost)


def _curve(
    axes: "Axes", points: Sequence[Row], row: Row, measure: str, cost: float, number: int
) -> None:
    """The means at each λ, as far as the axis goes, and the interval at the cost."""
    look = style(number)
    costs, values = (np.array([each[name] for each in points], float) for name in ("cost", measure))
    beyond = np.flatnonzero(costs > SPAN * cost)
    marked = len(costs)
    if len(beyond):  # end on the axis's edge, so that what lies past it does not set the range
        marked = int(beyond[0])
        edge = np.interp(
            SPAN * cost, costs[marked - 1 : marked + 1], values[marked - 1 : marked + 1]
        )
        costs, values = np.append(costs[:marked], SPAN * cost), np.append(values[:marked], edge)
    axes.plot(costs, values, markevery=slice(marked), **look)
    if ends := row[f"{measure}_ci"]:
        axes.plot([cost, cost], ends, color=look["color"], marker="_", markersize=6, zorder=3)


def _frame(axes: "Axes", measure: str, cost: float) -> None:
    if not any(np.isfinite(line.get_ydata()).any() for line in axes.lines):
        axes.text(0.7, 0.6, "Undefined here", ha="center", color="0.4", transform=axes.transAxes)
        axes.set_yticks([])
    axes.axvline(cost, color="0.4", linewidth=0.8, linestyle=":", zorder=1.8)
    axes.set(xlabel="Cost: the share of rating lost", ylabel=title(measure))
    axes.set_xlim(min(axes.dataLim.x0, 0) - 0.05 * cost, SPAN * cost)
    percent(axes.xaxis)
    if measure in SHARES:
        if not axes.dataLim.y1:  # none at all, which would be drawn with negative shares below
            axes.set_ylim(-0.04, 1.04)
        percent(axes.yaxis)
