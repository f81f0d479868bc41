"""What the screen says is so."""

import re
import threading
from dataclasses import replace
from pathlib import Path
from shutil import copy

import pyarrow.parquet as pq
import pytest

import paris_tui
from paris_tui.engine import progress
from paris_tui.engine.recommenders.factorization import Nmf
from paris_tui.errors import OUT_OF_MEMORY
from paris_tui.recording.reader import Session
from paris_tui.tui.game import GameSetup
from paris_tui.tui.screens import browser
from paris_tui.tui.screens.base import load
from paris_tui.views.guidance import other_side_shown
from tests.tui import tiny
from tests.tui.driving import opened, playing, running


class Scores(paris_tui.Scorer):
    predicts_ratings = False

    def predict(self, users, items, discovery):
        return items + 0.0 * users[:, None]


def test_the_default_recommender_is_the_papers_only_for_the_papers_users():
    def used(game):
        return game.play.now.recommender

    assert used(game := opened()) == "paris"
    assert used(newcomer := game.as_user("new").open()) == "bridge"
    assert used(newcomer.as_user("3").open()) == "paris"
    assert used(opened(world=tiny.votes(), user="member1")) == "bridge"
    assert used(opened(recommender="paris").in_world(tiny.votes()).open()) == "paris"


async def test_a_side_that_has_run_out_is_named_as_the_cause():
    async with playing(n_items=20) as app:
        while "opposite view" not in app.text:
            await app.press("enter")
        assert "Your own side has nearly run out, so ● Conserve fills the list." in app.text
        assert "Your own side has run out" in await app.press(*["enter"] * 4)


async def test_a_pass_drops_one_item_and_picks_tell_likes_from_dislikes():
    async with playing(out="mine.parquet") as app:
        first, *others = (each.title for each in app.app.screen.scene.items)
        text = await app.press("p")
        assert first not in text and all(title in text for title in others) and "0 rated" in text
        assert "Your picks  ▲△▲  (△ disliked)" in await app.press("y", "n", "7")
    assert pq.read_table("mine.parquet")["event"].to_pylist()[1] == "pass"


async def test_contested_lists_and_what_was_left_out_are_said_before_play():
    with Path(tiny.two_camps(neutral=5)).open("a") as file:
        file.write("\nmember1,Motion 99,")
    async with playing(world="ratings.csv") as app:
        assert "To place you, from the contested items" in app.text
        assert "a scale of 1 to 5" in app.text and "Left out of ratings.csv" in app.text
        assert "Left out" not in await app.press("y")
    async with playing(world="ratings.csv", items="all") as app:
        assert "contested" not in app.text


async def test_explain_gives_a_gap_only_for_a_divisive_item():
    with Path(tiny.votes(neutral=1)).open("a") as file:
        file.write("\nloner,Motion 24,-1")
    async with playing(world="ratings.csv", items="all", recommender="popular") as app:
        text = await app.press("e")
        assert re.search(r"divisive +gap 9\.0", text)
        while "▶ · Motion 24" not in text:
            text = await app.press("y" if "▶ ▲" in text else "n")
        assert "not divisive" in text and "gap" not in text


@pytest.mark.parametrize(
    ("levels", "listed", "absent"),
    [
        ((-1, 1), "agree, disagree", "your own rating|type any|as this user|play on"),
        ((1, 2, 4, 5), "1-5", "1-9"),
    ],
)
async def test_help_lists_only_the_keys_that_this_world_takes(levels, listed, absent):
    async with playing(world=tiny.two_camps(levels)) as app:
        text = await app.press("question_mark")
        assert listed in text and not re.search(absent, text)


async def test_a_narrow_heading_drops_whole_parts():
    async with playing((45, 20), user="7") as app:
        await app.press("enter")
        await app.wait_for(" saved")
        assert re.fullmatch(" PaRIS  Millbrook ▲ · 1 rated +saved", app.lines[0])


async def test_a_scorer_without_ratings_shows_no_prediction_or_error(monkeypatch):
    monkeypatch.setattr(paris_tui, "Scores", Scores, raising=False)
    async with playing((200, 50), recommender="paris_tui:Scores+bridge", out="mine.parquet") as app:
        for keys in (["enter", "end"], "e", "c", "m", "v"):
            text = await app.press(*keys)
            assert "nan" not in text and "predicted ─" not in text
        assert "gives scores, not ratings" in await app.press("escape")


async def test_running_out_of_memory_is_a_sentence():
    def greedy(progress):
        raise MemoryError

    async with playing() as app:
        load(app.app.screen, greedy)
        await app.wait_for(OUT_OF_MEMORY[:40])


async def test_the_first_screen_of_many_sessions_waits_for_no_other_file(monkeypatch):
    paris_tui.autoplay(steps=1, out="sessions/0.parquet")
    for n in range(1, 120):
        copy("sessions/0.parquet", f"sessions/{n}.parquet")
    read, shown = [], threading.Event()

    def session(path):
        read.append(path)
        assert len(read) <= browser.AT_ONCE or shown.wait(20)
        return Session(path)

    monkeypatch.setattr(browser, "Session", session)
    async with running() as app:
        await app.wait_for(lambda text: text.count("0%") > 15 and not shown.set())


async def test_a_long_fit_shows_its_progress(monkeypatch):
    go_on, fit = threading.Semaphore(0), Nmf.fit

    def slow(self, known):
        progress.report(0.4)
        assert go_on.acquire(timeout=20)
        fit(self, known)

    monkeypatch.setattr(Nmf, "fit", slow)
    async with running(GameSetup.new({}).open) as app:
        await app.wait_for(lambda text: "recommender… 40%" in text and not go_on.release())
        await app.wait_for("For you")
        app.send("r")
        await app.wait_for(lambda text: "fitting 40%" in text and not go_on.release())


def test_the_dial_gets_no_credit_for_what_came_without_it():
    controls = opened(recommender="bridge").controls
    scene = controls.perform([lambda: controls.turn(0.5)])
    count = scene.opposite
    assert 0 < count < 5
    assert "is open" in other_side_shown(replace(scene, curve=(count - 1,)))
    assert "no more than without the dial" in other_side_shown(replace(scene, curve=(count,)))
    assert "Even without the dial" in other_side_shown(replace(scene, discovery=0))


async def test_explain_promises_moved_ratings_only_from_a_dial_that_moves_them():
    async with playing() as app:
        assert "None at λ 0. Turn the dial" in await app.press("e")
    async with playing(recommender="bridge") as app:
        assert "moved most" not in await app.press("e") and "changes no rating" in app.text
