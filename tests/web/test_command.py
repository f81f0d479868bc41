"""`paris host` itself."""

import json
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from paris_tui.errors import ParisError
from paris_tui.web.folder import Folder
from tests.support import refusal
from tests.web import hosting
from tests.web.hosting import STUDY, Hosted, Phone, close, study_file


def test_a_room_survives_a_kill_and_closes_into_a_private_session(command):
    with hosting.command("--port", 0) as host:
        phone = Phone(host.url)
        phone.http.headers["User-Agent"] = "TellingBrowser"
        shown = [phone.rate().titles for _ in range(3)][-1]
        with pytest.raises(ParisError, match="Another program"):
            Folder.open(Path(host.folder))
    folder = Path(host.folder)
    assert (folder.parent.name, host.code in host.url) == ("sessions", True)

    with hosting.command("--resume", folder) as again:
        assert (again.url, phone.open().titles) == (host.url, shown)
        phone.rate()
        with socket.create_connection(("127.0.0.1", urlsplit(host.url).port)) as broken:
            broken.sendall(b"GET / HTTP/1.1\r\nUser-Agent: TellingBrowser\r\nbroken\r\n\r\n")
            assert b" 400 " in broken.recv(100)
        said = close(again, signal.SIGINT)
    assert "1 seat and 4 ratings" in said
    kept = said.encode() + b"".join(file.read_bytes() for file in folder.iterdir())
    assert b"TellingBrowser" not in kept
    assert b"127.0.0.1" not in kept
    assert {each.stat().st_mode & 0o077 for each in (folder, *folder.iterdir())} == {0}
    assert json.loads(command("replay", folder / "session.parquet", "--json")[1])["steps"] == 4
    assert not command("export", folder, "--out", "class.csv")[0]


def test_a_refusal_leaves_no_folder():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = refusal("host", "--no-board", "--out", "room", "--port", taken.getsockname()[1])
    assert "another program is using it" in said
    with pytest.raises(ParisError, match="lists must be"):
        Hosted(study=study_file(STUDY.replace("lists = 3", "lists = true")))
    assert not Path("room").exists()


def test_a_folder_is_never_overwritten_and_a_resumed_room_cannot_change():
    with pytest.raises(ParisError, match="not a room's folder"):
        Hosted(resume=True)
    with Hosted():
        pass
    with pytest.raises(ParisError, match="already holds a room"):
        Hosted()
    with pytest.raises(ParisError, match="--seed cannot change"):
        Hosted(resume=True, seed=1)
    with pytest.raises(ParisError, match="study cannot change"):
        Hosted(resume=True, study=study_file())
    Path("room/room.sqlite").write_text("damaged" * 100)
    with pytest.raises(ParisError, match="not a database"):
        Hosted(resume=True)


def test_a_folders_study_runs_no_code_unless_it_is_named_again(monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    own = "paris_tui.engine.recommenders.baselines:Popular"
    with Hosted(study=study_file(STUDY.replace("nmf", own))):
        pass
    with pytest.raises(ParisError, match="If you trust it"):
        Hosted(resume=True)
    with Hosted(resume=True, study=Path("room/study.toml")) as host:
        assert host.room.study.conditions[0].settings.recommender == own
