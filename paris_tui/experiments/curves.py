"""A sweep's figure: a column for each world, and a curve along one option for each of the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.experiments.drawing import panels, percent, style
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.measures import SHARES, TITLES
from paris_tui.experiments.runs import CAMP_NAMES
from paris_tui.experiments.sweep import Row, Sweep, column_of
from paris_tui.experiments.values import OPTIONS, spelled
from paris_tui.experiments.wording import described, drifts, heading, title, world_title
from paris_tui.recording.destination import Destination

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CAMP_LOOKS: tuple[dict[str, Any], ...] = ({}, {"linestyle": "--", "markerfacecolor": "white"})
MOST_CURVES, MOST_WORLDS = 40, 8


@dataclass(frozen=True)
class Curve:
    label: str
    style: dict[str, Any]
    points: list[tuple[Row, list[Row]]]  # each cell's means, and its runs

    def values(self, name: str) -> Any:
        return np.array([means[name] for means, _ in self.points], float)

    def intervals(self, name: str) -> Any:
        ends = [means[f"{name}_ci"] or (None, None) for means, _ in self.points]
        return np.array(ends, float).T


class Curves:
    """Refuses, before any run, a grid that would not make a readable figure."""

    def __init__(self, grid: Grid, metric: str) -> None:
        options = [name for name in grid.varied if name != "world"]
        numeric = [name for name in options if OPTIONS[name].kind is not str]
        self._along = (numeric or options or ["discovery"])[-1]  # λ, if it varies
        self._across = [name for name in options if name != self._along]
        ticks = grid.varied.get(self._along) or [getattr(grid.cells[0], self._along)]
        self._ticks, self._metric = list(ticks), metric
        self._numeric = OPTIONS[self._along].kind is not str and None not in ticks
        self._drifting = any(drifts(vars(cell)) for cell in grid.cells)
        curves = {tuple(getattr(cell, name) for name in self._across) for cell in grid.cells}
        if len(curves) > MOST_CURVES or len(grid.varied.get("world", ())) > MOST_WORLDS:
            raise ParisError(
                f"--plot draws at most {MOST_CURVES} curves on {MOST_WORLDS} worlds; vary fewer "
                "options, or leave it out and draw from the Parquet file."
            )

    def draw(self, sweep: Sweep, means: Sequence[Row], file: Destination) -> None:
        cells = sweep.by_cell()
        worlds = self._group(means, cells)
        drawn = list(self._panels(means, any(run["camp_distances"] for c in cells for run in c)))
        legend = {c.label: c.style for curves in worlds.values() for c in curves if c.label}
        titles = [world_title(name, world) for name, world in sweep.named_worlds().items()]
        with panels(titles, len(drawn), legend, file) as columns:
            for column, curves in zip(columns, worlds.values(), strict=True):
                for axes, panel in zip(column, drawn, strict=True):
                    panel(axes, curves)

    def _group(self, means: Sequence[Row], cells: Sequence[list[Row]]) -> dict[str, list[Curve]]:
        styles: dict[str, dict[str, Any]] = {}
        worlds: dict[str, dict[str, Curve]] = {}
        for point in sorted(zip(means, cells, strict=True), key=lambda p: self._place(p[0])):
            label, joined = described(point[0], self._across), self._numeric
            look = styles.setdefault(
                label, style(len(styles)) | ({} if joined else {"linewidth": 0})
            )
            curves = worlds.setdefault(point[0]["world"], {})
            curves.setdefault(label, Curve(label, look, [])).points.append(point)
        return {row["world"]: list(worlds[row["world"]].values()) for row in means}

    def _place(self, row: Row) -> float:
        """Where a cell stands on the axis. An option that does not apply stands at its start."""
        value = row[column_of(self._along)]
        value = value if value in self._ticks else self._ticks[0]
        return float(value if self._numeric else self._ticks.index(value))

    def _panels(
        self, means: Sequence[Row], rounds: bool
    ) -> Iterator[Callable[["Axes", list[Curve]], None]]:
        yield partial(self._response, "ovhr_tk")
        yield partial(_cost, "consumed_rating")
        if not self._drifting:  # drifted ratings have no baseline
            yield partial(_cost, "opposite_gain")
        if any(row["ovhr_tk_red"] is not None for row in means):
            yield self._camps
        along = [n for n in ("opposite_reach", "fallback_share") if any(row[n] for row in means)]
        along += [self._metric, *["camp_distance"] * (self._drifting and not rounds)]
        for name in dict.fromkeys(along):
            if name != "ovhr_tk":
                yield partial(self._response, name)
        if self._drifting and rounds:
            yield self._distances

    def _response(self, name: str, axes: "Axes", curves: list[Curve]) -> None:
        _lines(axes, name, curves, [[self._place(means) for means, _ in c.points] for c in curves])
        if not self._numeric:
            axes.set_xticks(range(len(self._ticks)), [spelled(self._along, t) for t in self._ticks])
        axes.set_xlabel(heading(self._along))

    def _camps(self, axes: "Axes", curves: list[Curve]) -> None:
        """Who gets the exposure: each curve twice, once for each camp."""
        keys = []
        for camp, look in zip(CAMP_NAMES, CAMP_LOOKS, strict=True):
            own = [replace(curve, style=curve.style | look) for curve in curves]
            self._response(f"ovhr_tk_{camp}", axes, own)
            grey: dict[str, Any] = style(0) | look | {"color": "0.3"}
            keys += axes.plot([], [], **grey)
        axes.legend(keys, [f"{camp} users" for camp in CAMP_NAMES], fontsize=7)
        axes.set_ylabel("OVHR_tk, by camp")

    def _distances(self, axes: "Axes", curves: list[Curve]) -> None:
        """A line for each cell, heavier the further along its curve."""
        places = sorted({self._place(means) for curve in curves for means, _ in curve.points})
        weights = dict(zip(places, np.linspace(2, 0.5, len(places))[::-1], strict=True))
        names = {}
        for curve in curves:
            for means, runs in curve.points:
                tracks = [run["camp_distances"] for run in runs if run["camp_distances"]]
                # A run that ended sooner stays where it ended.
                rounds = [
                    [track[min(n, len(track) - 1)] for track in tracks]
                    for n in range(max(map(len, tracks), default=0))
                ]
                weight = weights[self._place(means)]
                names[weight] = described(means, [self._along])
                line = [np.array(each, float).mean() for each in rounds]
                axes.plot(line, color=curve.style["color"], linewidth=weight)
        if len(names) > 1:
            shown = sorted(names)[:: -(-len(names) // 6)]
            keys = [axes.plot([], [], color="0.3", linewidth=weight)[0] for weight in shown]
            axes.legend(keys, [names[weight] for weight in shown], fontsize=7)
        axes.set(xlabel="Round", ylabel=TITLES["camp_distance"])


def _cost(name: str, axes: "Axes", curves: list[Curve]) -> None:
    """What a share of opposite items costs in rating."""
    if name == "opposite_gain":
        axes.axhline(0, color="0.4", linewidth=0.8, linestyle=":")
    shares = [curve.values("ovhr_tk") for curve in curves]
    _lines(axes, name, curves, shares)
    most = np.fmax.reduce(np.concatenate(shares), initial=0.1)
    axes.set(xlabel=TITLES["ovhr_tk"], xlim=(-0.04 * most, 1.06 * most))
    percent(axes.xaxis)


def _lines(axes: "Axes", name: str, curves: list[Curve], places: Sequence[Any]) -> None:
    """The means with their intervals, or the reason that there are none."""
    drawn = list(zip(curves, places, strict=True))
    for curve, along in drawn:
        axes.plot(along, curve.values(name), **curve.style)
    # The means set the range: an interval from two or three values could flatten every curve.
    axes.margins(y=0.12)
    axes.set(ylim=axes.get_ylim(), ylabel=title(name))
    for curve, along in drawn:
        low, high = curve.intervals(name)
        axes.vlines(along, low, high, color=curve.style["color"], linewidth=0.7)
    if name in SHARES:
        axes.set_ylim(-0.04, 1.04)
        percent(axes.yaxis)
    if not any(np.isfinite(curve.values(name) + along).any() for curve, along in drawn):
        camps = any(np.isfinite(curve.values("ovhr_tk")).any() for curve in curves)
        reason = "Undefined in every run" if camps else "This world has no camps"
        axes.text(0.5, 0.6, reason, ha="center", color="0.4", transform=axes.transAxes)
        axes.set_yticks([])
