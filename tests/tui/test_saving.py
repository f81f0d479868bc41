"""What the screen says about the file is true."""

import errno
import os
import tempfile
import threading
from pathlib import Path

import pytest

from paris_tui.recording.reader import Session
from tests.tui.driving import playing


def ratings_in(path):
    return Session(Path(path)).summary()["steps"]


@pytest.fixture
def disk(monkeypatch):
    """Set `full`, or clear `ready`, to decide what becomes of the next write."""
    sync = os.fsync

    def fsync(descriptor):
        fsync.ready.wait()
        if fsync.full and any(Path().glob(".*.partial")):  # other folders are on other disks
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(descriptor)

    fsync.full, fsync.ready = False, threading.Event()
    fsync.ready.set()
    monkeypatch.setattr(os, "fsync", fsync)
    yield fsync
    fsync.ready.set()


async def test_saved_is_shown_only_once_it_is_true(disk):
    async with playing(out="mine.parquet") as app:
        assert "sav" not in app.lines[0]
        await app.press("enter")
        await app.wait_for(" saved")
        disk.ready.clear()
        try:
            await app.press("enter")
            await app.pilot.pause(0.4)
            assert app.lines[0].endswith("saving…") and ratings_in("mine.parquet") == 1
        finally:
            disk.ready.set()
        await app.wait_for(" saved")
        assert ratings_in("mine.parquet") == 2


async def test_a_full_disk_is_said_and_play_goes_on_and_can_be_saved_elsewhere(disk):
    async with playing(out="mine.parquet") as app:
        await app.press("enter")
        await app.wait_for(" saved")
        disk.full = True
        await app.press("enter")
        assert "No space left on device" in await app.wait_for("NOT SAVED")
        assert "3 rated" in await app.press("enter") and "Press w" in app.text
        await app.press("w")
        assert "already exists" in await app.type("mine.parquet")
        await app.press("w")
        await app.type("other/")
        assert "No space" not in await app.wait_for(" saved")
        await app.press("enter")
    assert (ratings_in("mine.parquet"), ratings_in("other/mine.parquet")) == (1, 4)


async def test_a_folder_that_cannot_be_written_is_said_and_the_session_is_rescued(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", ".")
    Path("blocked").write_text("a file where the folder should be")
    async with playing(out="blocked/mine.parquet") as app:
        assert "NOT SAVED" in app.text and "Cannot save blocked/mine.parquet" in app.text
        await app.press("enter", "enter")
    (rescued,) = Path().glob("paris-*/*.parquet")
    assert ratings_in(rescued) == 2
