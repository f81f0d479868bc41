"""The tables and the figure that a comparison writes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from paris_tui.errors import ParisError
from paris_tui.experiments.comparison_report import ComparisonReport
from paris_tui.experiments.drawing import figure_file
from paris_tui.experiments.frontier import draw_frontier
from paris_tui.experiments.typesetting import FORMATS
from paris_tui.recording.destination import Destination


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
