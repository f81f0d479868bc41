"""The saved sessions, to choose one from."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import DataTable, Label

from paris_tui.errors import ParisError
from paris_tui.recording.destination import sessions_folder
from paris_tui.recording.reader import Session
from paris_tui.text import counted, plain
from paris_tui.tui import keys
from paris_tui.tui.lines import clipped
from paris_tui.tui.screens.base import AppScreen, load
from paris_tui.tui.threads import in_background
from paris_tui.tui.widgets.bars import KeyBar
from paris_tui.views.playback import Playback
from paris_tui.views.words import percent
from paris_tui.views.world import user_title, world_title

# Each column's width at 80 columns, and its share of any more. Saved appears when there is room.
COLUMNS = {
    "File": (21, 0.3),
    "World": (11, 0.15),
    "Who": (10, 0.15),
    "Recommender": (11, 0),
    "Events": (7, 0),
    "OVHR": (4, 0),
}
SAVED, WIDE = 16, 110
DISPENSABLE = ("Recommender", "Who", "Events", "World")  # in the order that a narrow screen drops
NUMBERS = ("Events", "OVHR")
AT_ONCE = 50  # files read in one go: a screenful

Cells: TypeAlias = dict[str, str]


class BrowserScreen(AppScreen):
    KEYS = keys.BROWSER
    BINDINGS = keys.bindings(KEYS)

    def __init__(self) -> None:
        super().__init__()
        self._folder = sessions_folder()
        dated = [(_changed(path), path) for path in self._folder.glob("*.parquet")]
        self._files = sorted(dated, reverse=True)
        self._faults: dict[Path, str] = {}
        self._table: DataTable[Text] = DataTable(cursor_type="row", zebra_stripes=True)
        self._detail = Label(id="detail", markup=False, expand=True, shrink=True)

    def compose(self) -> ComposeResult:
        banner = f"PaRIS · {counted(len(self._files), 'session')} in {self._folder}"
        yield Label(plain(banner), id="banner", markup=False, expand=True)
        yield from (self._table, self._detail, KeyBar(self.KEYS))

    def on_mount(self) -> None:
        spare = max(self.app.size.width - 80, 0)
        self._widths = {
            name: int(least + share * spare) for name, (least, share) in COLUMNS.items()
        }
        self._widths |= {"Saved": SAVED} if self.app.size.width >= WIDE else {}
        for name in DISPENSABLE:
            if sum(width + 2 for width in self._widths.values()) > self.app.size.width - 3:
                del self._widths[name]
        for name, width in self._widths.items():
            self._table.add_column(self._cell(name, name), width=width, key=name)
        for changed, path in self._files:
            cells = {"File": path.stem, "World": "…", "Saved": _when(changed)}
            row = (self._cell(name, cells.get(name, "")) for name in self._widths)
            self._table.add_row(*row, key=str(path))
        self._describe()
        self.run_worker(self._read())

    def say(self, message: str) -> None:
        self._detail.update(plain(message))

    def on_data_table_row_highlighted(self) -> None:
        self._describe()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        path = self._files[event.cursor_row][1]
        load(self, lambda progress: Playback(Session(path)))

    def action_open(self) -> None:
        self._table.action_select_cursor()

    async def _read(self) -> None:
        """Every footer first, which is quick. In format 1, OVHR needs all of a file's events."""
        paths = [path for _, path in self._files]
        for reader, size in ((_outline, AT_ONCE), (_exposure, 1)):
            unfinished = []
            for start in range(0, len(paths), size):
                some = paths[start : start + size]
                found = await in_background(partial(self._cells_of, some, reader))
                for path, cells in zip(some, found, strict=True):
                    unfinished += [] if "OVHR" in cells else [path]
                    for name in cells.keys() & self._widths:
                        self._table.update_cell(str(path), name, self._cell(name, cells[name]))
                self._describe()
            paths = unfinished

    def _cells_of(self, paths: list[Path], reader: Callable[[Path], Cells]) -> list[Cells]:
        found = []
        for path in paths:
            try:
                found.append(reader(path))
            except ParisError as error:
                self._faults[path] = str(error)
                found.append({"World": "unreadable", "OVHR": ""})
        return found

    def _describe(self) -> None:
        if not self._files:
            self.say("No session is saved here yet. `paris play` and `paris autoplay` save them.")
            return
        changed, path = self._files[self._table.cursor_row]
        self.say(self._faults.get(path, f"{path.name}, saved {_when(changed)}"))

    def _cell(self, column: str, text: str) -> Text:
        shown = clipped(plain(text), self._widths[column])
        return Text(shown, justify="right" if column in NUMBERS else "left")


def _changed(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # a broken link, which is listed with its fault like any other bad file
        return 0


def _when(changed: float) -> str:
    return f"{datetime.fromtimestamp(changed):%Y-%m-%d %H:%M}"


def _outline(path: Path) -> Cells:
    session = Session(path)
    header = session.header
    alone = len(header.users) == 1
    return {
        "World": world_title(header.world),
        "Who": user_title(header.users[0], header.user_names[0])
        if alone
        else counted(len(header.users), "user"),
        "Recommender": header.settings.recommender,
        "Events": f"{session.size:,}",
        **(_figures(header.last) if header.last else {}),
    }


def _exposure(path: Path) -> Cells:
    return _figures(Session(path).summary())


def _figures(summary: Mapping[str, Any]) -> Cells:
    return {"Recommender": summary["recommender"], "OVHR": percent(summary["ovhr_tk"])}
