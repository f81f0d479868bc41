"""What every printed figure shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from warnings import catch_warnings

from paris_tui.errors import ParisError
from paris_tui.recording.destination import Destination

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = (".png", ".pdf", ".svg")
# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
BLUE_INK, RED_INK = COLOURS[:2]


def figure_file(path: Path, force: bool) -> Destination:
    if path.suffix.lower() not in FORMATS:
        raise ParisError(f"--plot must end in one of {', '.join(FORMATS)}, and {path} does not.")
    return Destination(path, force)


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
