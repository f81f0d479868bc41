import errno
import os
import shutil
import threading
from pathlib import Path

import pytest

from paris_tui import ParisError, autoplay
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


def played(path, **options):
    """A play of one rating, once it is on the disk."""
    play, reports = Play(load_world(Settings()), Settings()), threading.Semaphore(0)
    saver = Saver(play, Destination(Path(path), force=True), **options)
    saver.report = reports.release
    saver.start()
    play.rate(0)
    saver.save()
    assert reports.acquire(timeout=30)
    return saver


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_mode_even_while_it_is_written(session, mode):
    session.chmod(mode)
    with Destination(session, force=True) as destination, destination.writing():
        assert next(Path().glob(".*.partial")).stat().st_mode & 0o777 == mode
    played(session, carrying_on=True).close()
    assert session.stat().st_mode & 0o777 == mode


@pytest.mark.parametrize("deleted", ["folder/mine.parquet", "folder"])
def test_a_session_deleted_during_play_is_written_again(deleted):
    saver = played("folder/mine.parquet")
    shutil.move(deleted, "bin")
    saver.close()
    assert saver.saved and Session(Path("folder/mine.parquet")).size == 2
    assert os.listdir("folder") == ["mine.parquet"]


@pytest.fixture
def refusals(monkeypatch):
    """Each item put in this list refuses one rename, as an antivirus does."""
    left, rename = [], os.replace

    def refusing(*names):
        if left:
            raise PermissionError(left.pop(), "The file is in use")
        rename(*names)

    monkeypatch.setattr("paris_tui.recording.destination.RENAME_PAUSES", (0, 0.001))
    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, refusing)
    return left


def test_one_refused_rename_is_tried_again(refusals):
    refusals.append(errno.EACCES)
    autoplay(n_users=2, steps=2, out="run.parquet")
    assert not refusals and os.listdir() == ["run.parquet"]


def test_a_finished_run_that_cannot_take_its_name_is_kept(refusals):
    refusals += [errno.EACCES] * 9
    with pytest.raises(ParisError, match=r"in use\. It is kept as .*run-\w+\.parquet") as refusal:
        autoplay(n_users=2, steps=2, out="run.parquet")
    refusals.clear()
    autoplay(n_users=3, steps=1, out="run.parquet")
    (kept,) = Path().glob("run-*")
    assert kept.name in str(refusal.value) and Session(kept).summary()["steps"] == 4


def test_refusals_leave_one_spare_copy_until_a_write_succeeds(refusals):
    with Destination(Path("kept")) as destination:
        refusals += [errno.EACCES] * 9
        for data in (b"first", b"second"):
            with pytest.raises(ParisError):
                write(destination, data)
        assert [path.read_bytes() for path in Path().glob("kept*")] == [b"second"]
        refusals.clear()
        write(destination, b"third")
    assert os.listdir() == ["kept"]


def test_a_name_taken_during_a_run_loses_neither_file():
    with (
        pytest.raises(ParisError, match=r"already exists.*kept as"),
        Destination(Path("run")) as destination,
        destination.writing() as file,
    ):
        file.write(b"ours")
        Path("run").write_bytes(b"theirs")
    assert [path.read_bytes() for path in sorted(Path().iterdir())] == [b"theirs", b"ours"]
