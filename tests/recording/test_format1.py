"""Sessions saved by the first release. Every later one must open them whole."""

import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from paris_tui import open_session
from paris_tui.recording.reader import Session
from paris_tui.views.playback import Playback
from tests.support import ROOT

FOLDER = Path(__file__).with_name("format1")
SUMMARIES = json.loads((FOLDER / "summaries.json").read_text())


@pytest.mark.parametrize("name", SUMMARIES)
def test_the_summary_is_unchanged(name):
    summary = open_session(FOLDER / name).summary
    for key, value in SUMMARIES[name].items():
        assert summary[key] == pytest.approx(value), key


@pytest.mark.parametrize(
    "path",
    [*(FOLDER / name for name in SUMMARIES), *sorted(ROOT.glob("sessions/example-*.parquet"))],
    ids=lambda path: path.name,
)
def test_every_cell_is_read_and_every_event_replays(path):
    stored = pq.read_table(path)
    assert open_session(path).events.select(stored.column_names).to_pylist() == stored.to_pylist()
    titles, playback = (
        json.loads(stored.schema.metadata[b"paris"])["titles"],
        Playback(Session(path)),
    )
    for place, shown in enumerate(stored["shown"].to_pylist()):
        playback.seek(place)
        assert [each.title for each in playback.scene().items] == [titles[id] for id in shown]
