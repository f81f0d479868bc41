"""Sessions of every format and kind, never to be written again. Each must always open whole."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from paris_tui import ParisError, open_session
from paris_tui.recording.destination import Destination
from paris_tui.recording.header import FORMAT_VERSION
from paris_tui.recording.reader import Session
from paris_tui.tui.game import GameSetup
from paris_tui.views.playback import Playback
from tests.support import ROOT

HERE = Path(__file__).parent
SUMMARIES = {
    f"{file.parent.name}/{name}": summary
    for file in sorted(HERE.glob("format*/summaries.json"))
    for name, summary in json.loads(file.read_text()).items()
}
EXAMPLES = sorted(ROOT.glob("sessions/example-*.parquet"))


def assert_holds(found, frozen):
    for key, value in frozen.items():
        if isinstance(value, dict) and value:
            assert_holds(found[key], value)
        else:
            assert found[key] == pytest.approx(value), key


@pytest.mark.parametrize("name", SUMMARIES)
def test_the_summary_is_unchanged(name):
    assert_holds(open_session(HERE / name).summary, SUMMARIES[name])


@pytest.mark.parametrize("name", [*SUMMARIES, *EXAMPLES], ids=lambda name: Path(name).stem)
def test_every_cell_is_read_and_every_event_replays(name):
    stored = pq.read_table(path := HERE / name)
    assert open_session(path).events.select(stored.column_names).to_pylist() == stored.to_pylist()
    titles = json.loads(stored.schema.metadata[b"paris"])["titles"]
    playback = Playback(Session(path))
    for place, shown in enumerate(stored["shown"].to_pylist()):
        playback.seek(place)
        assert [each.title for each in playback.scene().items] == [titles[id] for id in shown]


def test_they_export_together(command):
    sessions = [HERE / name for name in SUMMARIES]
    assert command("export", *sessions, "--out", "all.csv")[0] == 0
    with Path("all.csv").open(encoding="utf-8-sig", newline="") as file:
        items = [row["item"] or None for row in csv.DictReader(file)]
    assert items == [id for path in sessions for id in pq.read_table(path)["item"].to_pylist()]


def test_format_1_gives_null_where_it_cannot_tell():
    run = open_session(HERE / "format1/unapproved.parquet")
    assert {run.summary[key] for key in ("ovhr_tk_target", "common_ground", "ndcg")} == {None}
    assert run.events["placing"].to_pylist() == [True] * 4 + [False] * 4
    assert run.summary["fallback_share"] == 0 and run.summary["unreached"] == 1
    assert open_session(HERE / "format1/minority.parquet").summary["fallback_share"] == 0.25


@pytest.fixture
def resume(tmp_path, monkeypatch):
    """Opens a game that goes on in a copy of a session. They look for their worlds in ~/worlds."""
    shutil.copytree(HERE / "format1/worlds", "worlds")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))

    def open_game(name, **given):
        if not (path := Path("resumed.parquet")).exists():
            shutil.copy(HERE / f"{name}.parquet", path)
        setup = GameSetup.resuming(Session(path), given)
        return replace(setup, destination=Destination(path, force=True), carrying_on=True).open()

    return open_game


@pytest.mark.parametrize(
    "name",
    [
        *("format1/play", "format1/rounds", "format1/scenario-a"),
        *("format1/unapproved", "format1/emails", "format1/minority"),
        *("format2/play", "format2/tour", "format2/autoplay", "format2/filled"),
    ],
)
def test_they_resume_and_resume_again_as_they_were_played(name, resume):
    for _ in range(2):
        game = resume(name)
        game.play.rate(0, game.world.scale.high)
        game.close()
    before, after = pq.read_table(HERE / f"{name}.parquet"), pq.read_table("resumed.parquet")
    assert after.select(before.column_names).to_pylist()[:-2] == before.to_pylist()
    assert Session(Path("resumed.parquet")).header.format_version == FORMAT_VERSION
    assert game.play.simulation.offered is None  # in format 1, not even for a newcomer
    camps = dict(zip(game.world.items, game.world.camps.items.tolist(), strict=True))
    for row in after.to_pylist():
        assert row["shown_camp"] == [camps[id] for id in row["shown"]]
    assert after["opposite_left"][-1].is_valid and open_session("resumed.parquet").summary["steps"]


@pytest.mark.parametrize(
    ("name", "file", "rating", "other"),
    [
        ("format1/minority", "minority.csv", ",4,", ",5,"),
        ("format1/emails", "emails.csv", ",4,", ",5,"),
        ("format1/unapproved", "polis/votes.csv", ",-1\n", ",1\n"),
        ("format2/autoplay", "emails.csv", ",4,", ",5,"),
    ],
)
def test_a_world_in_which_one_rating_changed_is_refused(name, file, rating, other, resume):
    path = Path("worlds", file)
    path.write_text(path.read_text().replace(rating, other, 1))
    with pytest.raises(ParisError, match="has changed"):
        resume(name)


def test_options_can_say_how_to_read_the_world_as_it_was(resume):
    path = Path("worlds/minority.csv")
    path.write_text(path.read_text().replace(",,", ",99,").replace(",,", ",99,"))
    with pytest.raises(ParisError):
        resume("format1/minority")
    resume("format1/minority", missing="99").close()
