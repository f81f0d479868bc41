"""Figures 1 and 2, for print."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.experiments.drawing import BLUE_INK, RED_INK, drawing
from paris_tui.experiments.paper.traces import FIGURES, Trace
from paris_tui.recording.destination import Destination

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection

MARKS = {RED: ("^", RED_INK, "red item (own view)"), BLUE: ("o", BLUE_INK, "blue item (opposite)")}
SHADES = "viridis"


def draw(recommender: str, traces: Sequence[Trace], *files: Destination) -> None:
    from matplotlib.ticker import LogLocator, MaxNLocator

    own = [each for each in traces if each.recommender == recommender]
    errors = np.concatenate([each.mse_test for each in own])
    threads = np.concatenate([each.threads for each in traces])
    with drawing(7.2, 5.4, *files) as figure:
        lists, tests, fits = figure.subplots(3, len(own), sharey="row", height_ratios=[2, 3, 3])
        for column, trace in enumerate(own):
            _lists(lists[column], trace)
            tests[column].plot(trace.mse_test, color="0.15", linewidth=1.2)
            tests[column].sharex(lists[column])
            tests[column].set(xlabel="Step", ylim=(0, 1.1 * errors.max()))
            tests[column].xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
            shading = _threads(fits[column], trace)
        lists[0].set_ylabel("Place in the list")
        tests[0].set_ylabel("The user's test MSE")
        fits[0].set(ylabel="J per known rating", yscale="log")
        fits[0].set_ylim(threads.min() / 1.5, threads.max() * 1.5)
        fits[0].yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        fits[0].yaxis.set_major_formatter("{x:g}")
        fits[0].yaxis.set_minor_formatter("")
        figure.colorbar(shading, cax=fits[-1].inset_axes((1.04, 0, 0.05, 1)), label="Step")
        keys = [lists[0].scatter([], [], 18, ink, marker=mark) for mark, ink, _ in MARKS.values()]
        keys.append(lists[0].scatter([], [], 18, "white", edgecolors="black"))
        names = [name for *_, name in MARKS.values()]
        figure.legend(keys, [*names, "the item picked"], loc="outside lower center", ncols=3)
        figure.suptitle(f"{FIGURES[recommender]}: one red user", fontsize=10, fontweight="bold")


def _lists(axes: "Axes", trace: Trace) -> None:
    steps, k = trace.camps.shape
    for camp, (mark, ink, _) in MARKS.items():
        for picked in (False, True):
            step, place = np.nonzero((trace.camps == camp) & (trace.picked == picked))
            size, edge = (15, 0.6) if picked else (9, 0)
            axes.scatter(
                step + 1, place + 1, size, ink, marker=mark, edgecolors="black", linewidths=edge
            )
    axes.set(xlim=(-0.5, steps + 1), ylim=(k + 0.6, 0.4), yticks=range(1, k + 1))
    axes.set_title(f"Gap {trace.gap:g}\n{trace.ovhr_tk:.0%} opposite")


def _threads(axes: "Axes", trace: Trace) -> "LineCollection":
    from matplotlib.collections import LineCollection

    steps, points = trace.threads.shape
    lines = LineCollection(
        [np.column_stack([np.arange(points), each]) for each in trace.threads],
        array=np.arange(1, steps + 1),
        cmap=SHADES,
        linewidths=0.5,
    )
    axes.add_collection(lines)
    axes.set(xlabel="Epoch", xlim=(0, points - 1))
    return lines
