"""What every printed figure shares."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any
from warnings import catch_warnings

from paris_tui.errors import ParisError
from paris_tui.recording.destination import Destination

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

FORMATS = (".png", ".pdf", ".svg")
# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
BLUE_INK, RED_INK = COLOURS[:2]
TITLE_LETTERS = 36  # as many as fit above a panel
MARKERS = "osD^vPX"


def figure_file(path: Path, force: bool) -> Destination:
    if path.suffix.lower() not in FORMATS:
        raise ParisError(f"--plot must end in one of {', '.join(FORMATS)}, and {path} does not.")
    return Destination(path, force)


def style(number: int) -> dict[str, Any]:
    """Of a figure's nth curve. Its marker tells it apart in grey too."""
    return {
        "color": COLOURS[number % len(COLOURS)],
        "marker": MARKERS[(number + number // len(COLOURS)) % len(MARKERS)],
        "markersize": 3.5,
        "linewidth": 1.2,
    }


def percent(axis: "Axis") -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6) + 0:g}%")


@contextmanager
def panels(
    worlds: Sequence[str], count: int, legend: Mapping[str, dict[str, Any]], file: Destination
) -> Iterator[list[list["Axes"]]]:
    """A column of `count` panels for each world. A lone world's lie side by side."""
    down = count if len(worlds) > 1 else -(-count // 3)
    beside = len(worlds) if len(worlds) > 1 else -(-count // down)
    width = 3.2 * beside
    longest = sorted(map(len, legend), reverse=True)
    inches = accumulate(0.6 + 0.065 * letters for letters in longest)  # of so many entries abreast
    across = max(1, sum(each <= width for each in inches))
    with drawing(width, 0.3 + 2.4 * down + 0.2 * -(-len(legend) // across), file) as figure:
        every = [figure.add_subplot(down, beside, n + 1) for n in range(count * len(worlds))]
        for axes in every:
            axes.grid(color="0.92", linewidth=0.6)
        for axes, world in zip(every, worlds, strict=False):
            axes.set_title(fill(world, TITLE_LETTERS), fontweight="bold")
        yield [every[n :: len(worlds)] for n in range(len(worlds))]
        if legend:
            keys = [every[0].plot([], [], **each)[0] for each in legend.values()]
            figure.legend(keys, list(legend), loc="outside upper center", ncols=across)


@contextmanager
def drawing(width: float, height: float, *files: Destination) -> Iterator["Figure"]:
    """A figure of this size in inches, saved to these files when the block ends."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(
        {
            "font.size": 8,
            "axes.titlesize": 9,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "legend.frameon": False,
            "text.parse_math": False,  # a world's name may hold a $
            "pdf.fonttype": 42,  # TrueType, as publishers ask
        }
    ):
        figure = Figure((width, height), layout="constrained")
        yield figure
        for each in files:
            # A name in a script that the font lacks is drawn as boxes, with a warning a letter.
            with each.writing() as file, catch_warnings(action="ignore", category=UserWarning):
                figure.savefig(file, format=each.path.suffix.lower()[1:], dpi=300)
