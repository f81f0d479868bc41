"""Every screen at two sizes, as text. UPDATE_SNAPSHOTS=1 writes them anew."""

import os
import threading
from datetime import datetime
from pathlib import Path

import pytest

from paris_tui.tui.screens.base import load
from tests.tui import tiny
from tests.tui.driving import LARGE, SMALL, playing, replaying, running

SNAPSHOTS = Path(__file__).with_name("snapshots")


async def screens(size):
    async with playing(size, user="7", out="sessions/mine.parquet") as app:
        yield "opening", app.text
        await app.press(*["enter"] * 4, *["right"] * 17, "enter", "down", "enter")
        yield "play", await app.wait_for(" saved")
        yield "compare", await app.press("c")
        yield "explain", await app.press("e")
        await app.press("m")
        yield "map", await app.wait_for(lambda text: text.count("@") == 2)
        yield "help", await app.press("m", "question_mark")
        await app.press("escape")
        yield "question", await app.click("you are")
        await app.press("escape")
        done = threading.Event()
        load(app.app.screen, lambda progress: progress("Loading the ratings", 2, 5) or done.wait())
        yield "loading", await app.wait_for("… 40%")
    done.set()

    noon = datetime(2030, 1, 2, 12).timestamp()
    os.utime("sessions/mine.parquet", (noon, noon))
    async with replaying("sessions/mine.parquet", size) as app:
        yield "replay", await app.press("end", "left")
        await app.press("escape")
        yield "browser", await app.wait_for(lambda text: "1 session" in text and "%" in text)

    async with playing(size, world=tiny.votes()) as app:
        await app.press("y")
        yield "yourself", await app.wait_for(" saved")
    async with running("menu", size) as app:
        yield "menu", app.text
    async with playing(size, mode="tour") as app:
        yield "blind act", app.text
        await app.answer_as_red(10)
        yield "reveal", await app.wait_for(" saved")
        await app.press("enter", *["right"] * 10)
        await app.answer_as_red(3)
        yield "dial act", await app.wait_for(" saved")
    async with playing(size, n_items=10) as app:
        await app.press(*["enter"] * 10)
        yield "ending", await app.wait_for(" saved")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=lambda size: "{}x{}".format(*size))
async def test_every_screen_is_as_it_was(size):
    drawn = "".join([f"== {name} ==\n{text}\n" async for name, text in screens(size)])
    path = SNAPSHOTS / "{}x{}.txt".format(*size)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(drawn, encoding="utf-8")
    assert drawn.splitlines() == path.read_text(encoding="utf-8").splitlines()
