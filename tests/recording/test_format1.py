"""Sessions saved by the first release. Every later one must open them whole."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from paris_tui import ParisError, open_session
from paris_tui.recording.destination import Destination
from paris_tui.recording.reader import Session
from paris_tui.tui.game import GameSetup
from paris_tui.views.playback import Playback
from tests.support import ROOT, paris_json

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


def test_new_figures_are_null_where_the_file_cannot_tell():
    run = open_session(FOLDER / "unapproved.parquet")
    assert {run.summary[key] for key in ("ovhr_tk_target", "common_ground", "ndcg")} == {None}
    assert run.events["placing"].to_pylist() == [True] * 4 + [False] * 4
    assert run.summary["fallback_share"] == 0 and run.summary["unreached"] == 1
    assert open_session(FOLDER / "minority.parquet").summary["fallback_share"] == 0.25


def test_they_export():
    sessions = [FOLDER / name for name in SUMMARIES]
    paris_json("export", *sessions, "--out", "all.csv")
    with Path("all.csv").open(encoding="utf-8-sig", newline="") as file:
        items = [row["item"] or None for row in csv.DictReader(file)]
    assert items == [id for path in sessions for id in pq.read_table(path)["item"].to_pylist()]


@pytest.fixture
def home(tmp_path, monkeypatch):
    """These sessions look for their worlds in ~/worlds."""
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def resume(name, **given):
    setup = GameSetup.resuming(Session(Path(name)), given)
    return replace(setup, destination=Destination(Path(name), force=True), carrying_on=True).open()


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize(
    "name", ["play", "rounds", "scenario-a", "unapproved", "emails", "minority"]
)
def test_they_resume_and_resume_again_as_they_were_played(name):
    before = pq.read_table(path := f"{name}.parquet")
    for _ in range(2):
        game = resume(path)
        game.play.rate(0, game.world.scale.high)
        game.close()
    after = pq.read_table(path)
    assert after.select(before.column_names).to_pylist()[:-2] == before.to_pylist()
    assert Session(Path(path)).header.format_version == 2
    assert game.play.simulation.offered is None
    camps = dict(zip(game.world.items, game.world.camps.items.tolist(), strict=True))
    for row in after.to_pylist():
        assert row["shown_camp"] == [camps[id] for id in row["shown"]]
    assert after["opposite_left"][-1].is_valid and open_session(path).summary["steps"]


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize(
    ("name", "file", "rating", "other"),
    [
        ("minority", "minority.csv", ",4,", ",5,"),
        ("emails", "emails.csv", ",4,", ",5,"),
        ("unapproved", "polis/votes.csv", ",-1\n", ",1\n"),
    ],
)
def test_a_world_in_which_one_rating_changed_is_refused(name, file, rating, other):
    path = Path("worlds", file)
    path.write_text(path.read_text().replace(rating, other, 1))
    with pytest.raises(ParisError, match="has changed"):
        resume(f"{name}.parquet")


@pytest.mark.usefixtures("home")
def test_options_can_say_how_to_read_the_world_as_it_was():
    path = Path("worlds/minority.csv")
    path.write_text(path.read_text().replace(",,", ",99,").replace(",,", ",99,"))
    with pytest.raises(ParisError):
        resume("minority.parquet")
    resume("minority.parquet", missing="99").close()
