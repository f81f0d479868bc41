import errno
import os
import threading
from pathlib import Path

import pytest

from paris_tui import ParisError
from paris_tui.engine.run.play import Play
from paris_tui.recording.destination import Destination
from paris_tui.recording.reader import Session
from paris_tui.recording.saver import Saver
from paris_tui.settings import Settings
from paris_tui.worlds import load_world


def write(destination, data):
    with destination.writing() as file:
        file.write(data)


def test_nothing_is_overwritten_without_force():
    path = Path("kept")
    late = Destination(path)
    path.write_bytes(b"theirs")
    for attempt in (lambda: Destination(path), lambda: write(late, b"ours")):
        with pytest.raises(ParisError, match="--force"):
            attempt()
    late.release()
    assert path.read_bytes() == b"theirs"
    with Destination(path, force=True) as forced:
        write(forced, b"ours")
    assert path.read_bytes() == b"ours" and os.listdir() == ["kept"]


def test_a_folder_is_never_replaced():
    with pytest.raises(ParisError, match="folder"):
        Destination(Path(), force=True)


def test_two_programs_never_write_one_file():
    with Destination(Path("one")), pytest.raises(ParisError, match="Another program"):
        Destination(Path("one"), force=True).claim()
    with Destination(Path("one")) as after:
        write(after, b"free again")


def test_default_names_never_collide(monkeypatch):
    monkeypatch.setenv("PARIS_SESSIONS", "elsewhere")
    paths = {Destination.for_session("../a world").path for _ in range(50)}
    assert len(paths) == 50 and {path.parent for path in paths} == {Path("elsewhere")}


def test_a_full_disk_keeps_the_last_good_file_and_play_can_move(monkeypatch):
    play, reports = Play(load_world(Settings()), Settings()), threading.Semaphore(0)
    saver = Saver(play, Destination(Path("first.parquet")))
    saver.report = reports.release
    saver.start()

    def act_and_save(*elsewhere):
        play.rate(0)
        saver.save(*elsewhere)
        assert reports.acquire(timeout=30)

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    act_and_save()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        act_and_save()
    assert not saver.saved and "No space left" in saver.error
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", None)  # any other fault is told too, and saving survives it
        act_and_save()
    assert "TypeError" in saver.error
    act_and_save(Destination(Path("second.parquet")))
    saver.close()
    assert saver.saved and saver.error is None
    assert {name: Session(Path(name)).size for name in os.listdir()} == {
        "first.parquet": 2,
        "second.parquet": 5,
    }
