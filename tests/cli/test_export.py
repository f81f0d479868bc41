import csv
import shutil
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.scale import Scale
from paris_tui.recording import export, headless
from paris_tui.recording.destination import Destination
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.support import paris, paris_json, refusal


def record(path, changes=(), **options):
    settings = Settings(n_users=4, n_items=40, steps=3, **options)
    world = replace(load_world(settings), **dict(changes))
    with Destination(Path(path)) as destination:
        headless.run(Autoplay(Simulation(world, settings)), destination)
    return world


def sheet(path="out.csv", **dialect):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def test_every_event_is_a_row_with_its_titles(monkeypatch):
    world = record("one.parquet", recommender="bridge", discovery=0.4)
    monkeypatch.setattr(export, "SLICE_BYTES", 2000)  # so that the rows come in many pieces
    with Path("out.csv").open("wb") as file:
        export.export(export.find_sessions([Path("one.parquet")]), file, lambda *_: None)
    events, rows = pq.read_table("one.parquet").to_pylist(), sheet()
    assert len(rows) == 16
    for event, row in zip(events, rows, strict=True):
        assert row["time"] == f"{event['time']:%Y-%m-%d %H:%M:%S}"
        for name in ("event", "actor", "user", "recommender", "item"):
            assert row[name] == (event[name] or "")
        for name in ("step", "camp", "discovery", "rating", "ovhr_tk", "mse_test"):
            assert (float(row[name]) if row[name] else None) == event[name]
        assert [row[f"shown_{n}"] for n in range(1, 6)] == event["shown"]
        assert float(row["shown_5_predicted"]) == event["shown_predicted"][4]
        assert int(row["opposite_shown"]) == event["shown_camp"].count(-event["camp"])
        if event["item"]:
            number = int(event["item"]) - 1
            assert row["title"] == world.titles[number]
            assert int(row["item_camp"]) == world.camps.items[number]


def test_a_class_has_a_name_for_each_session():
    record("class/ana/session.parquet")
    record("class/ben/session.parquet", top_k=2)
    record("class/=cy.parquet")
    result = paris_json("export", "class", "class/ben/session.parquet", "--out", "out.csv")
    names = ["'=cy.parquet", "ana/session.parquet", "ben/session.parquet"]
    assert (result["sessions"], result["rows"]) == (names, 48)
    assert [row["session"] for row in sheet()] == [name for name in names for _ in range(16)]
    last = sheet()[-1]
    assert last["shown_2_title"]
    assert last["shown_3"] == last["shown_5_predicted"] == ""


def test_formulas_stay_text_and_negative_numbers_stay_numbers():
    titles = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=A1", "＝A1", 'a;=A1,"b"\nc', "優步，很好"]
    changes = {
        "titles": titles * 5,
        "users": ["=me", "-7", "-7+A1", "you"],
        "scale": Scale(-5, -1),
        "name": "@home",
    }
    record("one.parquet", changes, recommender="random")
    assert paris("export", "one.parquet", "--out", "out.csv").returncode == 0
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = sheet()
    assert {row[f"shown_{n}_title"] for row in rows for n in range(1, 6)} == {
        *("'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "'=A1", "'＝A1", 'a;\'=A1,"b" c', "優步，很好")
    }
    assert {row["user"] for row in rows} == {"'=me", "-7", "'-7+A1", "you"}
    assert {row["camp"] for row in rows} == {"1", "-1"}
    assert all(-5 <= float(row["rating"]) <= -1 for row in rows if row["event"] == "rate")
    assert rows[0]["world"] == "'@home"


@pytest.mark.parametrize("damage", ["truncated", "inside"])
def test_one_bad_file_names_itself_and_nothing_is_half_written(damage):
    record("good.parquet")
    data = Path("good.parquet").read_bytes()
    inside = data[:200] + bytes(200) + data[400:]
    Path("bad.parquet").write_bytes(data[:-50] if damage == "truncated" else inside)
    Path("out.csv").write_text("earlier")
    said = refusal("export", "good.parquet", "bad.parquet", "--out", "out.csv", "--force")
    assert "bad.parquet" in said
    assert Path("out.csv").read_text() == "earlier"
    assert len(list(Path().iterdir())) == 3


def test_nothing_is_overwritten_by_mistake():
    record("one.parquet")
    shutil.copy("one.parquet", "one.dat")
    assert "--force" in refusal("export", "one.parquet", "--out", "one.dat")
    assert "one of the sessions" in refusal("export", "one.dat", "--out", "one.dat", "--force")
    assert "one.csv" in refusal("export", "one.dat", "--out", "one.parquet", "--force")
    assert Path("one.dat").read_bytes() == Path("one.parquet").read_bytes()


def test_a_folder_gives_up_a_renamed_session_but_not_its_other_files():
    paris_json("autoplay", "--user", 1, "--steps", 1, "--out", "class/ana")
    Path("class/notes.txt").write_text("Marked on Monday")
    assert paris_json("export", "class", "--out", "class.csv")["sessions"] == ["ana"]
