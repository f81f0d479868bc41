import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from scipy import stats

import paris_tui
from paris_tui.errors import ParisError
from paris_tui.recording.reader import Session
from paris_tui.report import gathering
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.report.handins import hand_in
from tests.report.reading import Page, report
from tests.support import ROOT, paris_json, refusal

FORMAT_1 = ROOT / "tests" / "recording" / "format1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for number in range(6):
        hand_in(folder / f"student {number}.parquet", like=number, lists=5 + number)
    return folder


def recounted(path, dial):
    rows = [
        row
        for row in pq.read_table(path).to_pylist()
        if row["event"] == "rate" and row["camp"] and (row["discovery"] > 0) == dial
    ]
    return np.mean([camp == -row["camp"] for row in rows for camp in row["shown_camp"]])


def test_the_figures_can_be_recounted_from_the_files(folder):
    page, files = report(folder), sorted(folder.iterdir())
    for path in files:
        before, after = page.row(path.stem)[3:5]
        assert (before, after) == tuple(f"{recounted(path, on):.0%}" for on in (False, True))
    shares = [Session(path).summary()["ovhr_tk"] for path in files]
    low, high = stats.ttest_1samp(shares, 0).confidence_interval()
    wanted = [f"{np.mean(shares):.0%}", f"{low:.0%} to {high:.0%}", "6"]
    assert page.row("Other side shown (OVHR_tk)")[1:] == wanted
    assert sum(tag == "use" for tag, _ in page.tags) == 6
    assert "a model of its own" in page.text


def test_the_command_names_what_it_leaves_out(folder):
    handed = Path(shutil.copytree(folder, "handed-in"))
    whole = (handed / "student 1.parquet").read_bytes()
    (handed / "student 1 (1).parquet").write_bytes(whole)
    (handed / "cut.parquet").write_bytes(whole[:900])
    (handed / "ben.zip").write_bytes(b"PK")
    (handed / ".DS_Store").write_bytes(b"\0")
    (handed / "student 3.parquet").chmod(0o600)
    result = paris_json("report", handed.absolute(), "--out", "class.html")
    assert result["people"] == 6
    assert result["left_out"] == [
        "ben.zip is not a session.",
        "cut.parquet is truncated: its end is missing. Copy it again.",
        "student 1 (1).parquet is a copy of student 1.parquet.",
    ]
    page = Page(Path("class.html").read_text("utf-8"))
    assert all(sentence in page.text for sentence in result["left_out"])
    assert Path("class.html").stat().st_mode == (handed / "student 3.parquet").stat().st_mode
    assert str(Path.cwd()) not in page.source
    assert "already exists" in refusal("report", handed, "--out", "class.html")
    assert "name it class.html" in refusal("report", handed, "--out", "class.pdf")


def test_everyone_may_be_user_1():
    page = report(*(hand_in(Path(f"{name}.parquet"), lists=2) for name in ("ana", "ben")))
    assert page.row("ana")[0] == page.row("ben")[0] == "user 1"
    assert page.row("ana")[-1] == "4 (4 simulated)"
    marks = [(each["x"], each["y"]) for tag, each in page.tags if tag == "use"]
    assert len(set(marks)) == 2
    assert "not that person's own opinions" in page.text


def test_format_1_sessions_of_different_worlds_are_kept_apart():
    files = sorted(FORMAT_1.glob("*.parquet"))
    headers = [Session(path).header for path in files]
    page = report(*files)
    worlds = len({header.fingerprint for header in headers})
    assert sum(tag == "article" for tag, _ in page.tags) == worlds > 1
    assert f"come from {worlds} worlds" in page.text
    assert all(path.stem in page.text for path in files)
    assert "Interrupted" in page.text


def test_simulated_users_are_marked_and_never_averaged_with_people(folder):
    paris_tui.autoplay(steps=2, out="run.parquet")
    page = report(folder, Path("run.parquet"))
    assert "56 people, 50 of them simulated" in page.text
    assert sum(row[0] == "run simulated" for row in page.rows) == 50
    assert page.row("People, before the dial")[-1] == "6"
    assert "Simulated people are not counted" in page.text


def test_text_stays_text_and_nothing_is_fetched():
    attack = '<script>x</script><img src="x">{{ 7 * 7 }}'
    world = load_world(Settings())
    world = replace(world, name=attack, titles=[attack] * len(world.titles), credit=attack)
    page = report(*(hand_in(Path(f"{n}&amp;.parquet"), world=world, lists=2) for n in range(3)))
    assert page.text.count(attack) > 3
    assert page.row("0&amp;")
    assert not {tag for tag, _ in page.tags} & {"script", "img", "link", "iframe"}
    assert all(each["href"][0] == "#" for _, each in page.tags if "href" in each)
    assert "//" not in page.source and "url(" not in page.source


def test_what_cannot_be_reported_on_is_refused(folder, monkeypatch):
    Path("empty.parquet").touch()
    with pytest.raises(ParisError, match=r"no session to report on. empty.parquet is empty"):
        report(Path("empty.parquet"))
    with pytest.raises(ParisError, match="no file or folder mistyped"):
        report(folder, Path("mistyped"))
    monkeypatch.setattr(gathering, "MOST_PEOPLE", 5)
    with pytest.raises(ParisError, match="up to 5 people"):
        report(folder)
