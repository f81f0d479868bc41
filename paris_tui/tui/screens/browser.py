"""The saved sessions, to choose one from."""

from datetime import datetime
from functools import partial
from pathlib import Path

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

COLUMNS = ("Saved", "World", "Who", "Recommender", "Events", "OVHR")
NUMBERS = ("Events", "OVHR")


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
        spare = max(self.app.size.width - 80, 0) // 4
        self._widths = dict(zip(COLUMNS, (16, 14 + spare, 11 + spare, 11, 9, 4), strict=True))
        for name, width in self._widths.items():
            self._table.add_column(self._cell(name, name), width=width, key=name)
        for changed, path in self._files:
            cells = (f"{datetime.fromtimestamp(changed):%Y-%m-%d %H:%M}", "…", "", "", "", "")
            self._table.add_row(*map(self._cell, COLUMNS, cells), key=str(path))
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
        """Every footer first, which is quick; OVHR needs all of a file's events."""
        for reader in (_outline, _exposure):
            for _, path in self._files:
                if path in self._faults:
                    continue
                try:
                    cells = await in_background(partial(reader, path))
                except ParisError as error:
                    self._faults[path] = str(error)
                    cells = {"World": "cannot be read", "Who": path.name}
                    self._describe()
                for column, text in cells.items():
                    self._table.update_cell(str(path), column, self._cell(column, text))

    def _describe(self) -> None:
        if not self._files:
            self.say("No session is saved here yet. `paris play` and `paris autoplay` save them.")
            return
        path = self._files[self._table.cursor_row][1]
        self.say(self._faults.get(path, path.name))

    def _cell(self, column: str, text: str) -> Text:
        shown = clipped(plain(text), self._widths[column])
        return Text(shown, justify="right" if column in NUMBERS else "left")


def _changed(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # a broken link, which is listed with its fault like any other bad file
        return 0


def _outline(path: Path) -> dict[str, str]:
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
    }


def _exposure(path: Path) -> dict[str, str]:
    summary = Session(path).summary()
    return {"Recommender": summary["recommender"], "OVHR": percent(summary["ovhr_tk"])}
