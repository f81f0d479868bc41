"""Replay, and the list of saved sessions."""

import json
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import paris_tui
from paris_tui.recording.reader import Session
from paris_tui.views import playback
from tests.support import ROOT
from tests.tui import tiny
from tests.tui.driving import LARGE, playing, replaying, running

KEYS = ["enter", "down", "4", "end", "enter", "s", "left", "r", "down", "enter", "home", "2"]


async def record(**options):
    """Steps 3, 6 and 9 are turns of the dial, and 10 is the last."""
    async with playing(out="mine.parquet", **options) as app:
        await app.press(*KEYS)
    return "mine.parquet"


def listed(app):
    rows = re.findall(r"^│ [▶ ] ([▲●·] .*)│$", app.panel("Feed"), re.MULTILINE)
    assert len(rows) == 5
    return rows, re.search(r"λ \S+.*opposite", app.panel("DialPanel"))[0]


def figures(app):
    heading = re.search(r"\w+ · \d+ rated", app.lines[0])[0]
    return heading, re.findall(r"(?:shown|picked|train|test) +\S+", app.panel("Meters"))


async def test_replay_shows_what_play_showed_at_every_event_without_the_world():
    async with playing(world=tiny.two_camps(), user="member3", out="mine.parquet") as app:
        expected = [(listed(app), figures(app))]
        for key in KEYS:
            before = listed(app)
            await app.press(key)
            if key != "down":  # a rating or a skip is shown with the list that it answered
                answer = key in ("enter", "s") or key.isdigit()
                expected.append((before if answer else listed(app), figures(app)))
    Path("ratings.csv").unlink()
    async with replaying("mine.parquet") as app:
        for step, each in enumerate(expected):
            assert f"step {step} of 10" in app.text
            assert (listed(app), figures(app)) == each
            await app.press("right")


async def test_stepping_seeking_and_the_marks_of_the_timeline():
    async with replaying(await record()) as app:
        assert app.panel("Timeline").splitlines()[1].count("λ") == 3
        text = await app.press("right", "right")
        assert "The player rated this 4." in text
        assert [("▶" in line) for line in app.lines[1:] if "▲ " in line][:2] == [False, True]
        assert "step 6 of" in await app.press(*["right_square_bracket"] * 2)
        assert "turned the dial to 1.00" in await app.press("left_square_bracket")
        assert "step 4 of" in await app.press("pagedown")
        assert "step 10 of" in await app.press("end", "right")
        await app.press("g")
        assert "skipped this list" in await app.type("5")
        await app.press("g")
        assert "A step is a whole number" in await app.type("x")
        await app.pilot.click("Timeline", offset=(62, 1))
        assert "step 8 of" in await app.settled()


async def test_it_plays_pauses_and_speeds_up():
    async with replaying(await record()) as app:
        assert "paused 1×" in app.text
        assert "▶ 0.5×" in await app.press("minus", "space")
        assert "paused 0.5×" in await app.press("space")
        await app.press(*["plus"] * 6, "space")
        assert "step 10 of 10" in await app.wait_for("end 64×")


async def test_a_long_session_of_many_users_lets_you_follow_one(monkeypatch):
    monkeypatch.setattr("paris_tui.recording.writer.ROW_GROUP_CELLS", 1)
    monkeypatch.setattr(playback, "LONG", 10)
    paris_tui.autoplay(n_users=2000, steps=3, order="round", out="all.parquet")
    assert not playback.Playback(Session(Path("all.parquet"))).whole
    async with replaying("all.parquet") as app:
        assert "user 2000, ● Conserve · paris · 3 rated" in await app.press("end")
        await app.press("u")
        assert "Timeline of user 17" in await app.type("user 17")
        assert "user 17, ▲ Build · paris · 2 rated" in await app.press("right", "right")
        assert "User 17 rated this" in app.text


async def test_b_takes_over_into_a_new_file():
    original = Path(await record()).read_bytes()
    async with replaying("mine.parquet") as app:
        await app.press("right", "right", "b")
        assert "2 rated" in await app.wait_for("For you")
        await app.press("9")
    (branch,) = Path("sessions").iterdir()
    assert pq.read_table(branch)["rating"].to_pylist()[2:] == [4, 9]
    assert Path("mine.parquet").read_bytes() == original


async def test_b_refuses_a_world_that_has_changed():
    await record(world=tiny.two_camps(), user="member3")
    tiny.two_camps((1, 3, 4, 5))
    async with replaying("mine.parquet") as app:
        await app.press("b")
        assert "Timeline" in await app.wait_for("has changed since this session was saved")


async def test_the_browser_lists_sessions_and_a_bad_file_does_not_break_it():
    async with running() as app:
        assert "No session is saved here yet" in await app.press("enter")
    run = paris_tui.autoplay(recommender="bridge", discovery=0.4, steps=2, out="sessions/a.parquet")
    Path("sessions/cut.parquet").write_bytes(Path("sessions/a.parquet").read_bytes()[:500])
    async with running() as app:
        text = await app.wait_for(f"{run.summary['ovhr_tk']:.0%}")
        assert re.search(r"\ba +Millbrook +50 users +bridge +150 ", text)
        assert re.search("cut +unreadable", text)
        assert "cut.parquet is truncated" in text
        await app.press("enter")
        await app.wait_for(lambda text: "Loading" not in text and "is truncated" in text)
        await app.press("down", "enter")
        await app.wait_for("Timeline")
        await app.press("escape")
        await app.wait_for("2 sessions")


async def test_a_strangers_text_is_never_an_escape_code():
    nasty = "[/]\x1b]0;x\x07\x9b"
    table = pq.read_table(await record())
    header = json.loads(table.schema.metadata[b"paris"])
    header |= dict.fromkeys(("world", "credit", "no_camps"), nasty)
    header |= {"users": {nasty: nasty}, "titles": dict.fromkeys(header["titles"], nasty)}
    for name in ("user", "recommender", "note"):
        table = table.set_column(table.schema.names.index(name), name, pa.array([nasty] * 11))
    Path("sessions").mkdir()
    table = table.replace_schema_metadata({"paris": json.dumps(header)})
    pq.write_table(table, "sessions/\x1b[2J.parquet")
    async with running(size=LARGE) as app:
        screens = [await app.wait_for("%")]
        await app.press("enter")
        await app.wait_for("Timeline")
        for keys in (["end"], ["question_mark"], ["escape", "u"]):
            screens.append(await app.press(*keys))
    for text in screens:
        assert "[/]]0;x" in text and not re.search("[\x1b\x07\x9b]", text)


async def test_a_rooms_seats_have_a_reveal_and_cannot_be_taken_over():
    async with replaying(ROOT / "tests/recording/format2/study.parquet") as app:
        text = await app.press("end")
        assert re.search(r"· seat \d", text) and "take over" not in text
        assert "Never shown" in await app.press("v")
