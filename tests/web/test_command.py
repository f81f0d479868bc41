"""`paris host` itself."""

import json
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from paris_tui.errors import ParisError
from paris_tui.web.address import lan_hosts
from paris_tui.web.store import Store
from tests.support import refusal
from tests.web import hosting
from tests.web.hosting import STUDY, Hosted, Phone, close, study_file


def test_a_room_survives_a_kill_and_closes_into_a_private_session(command):
    with hosting.command("--port", 0) as host:
        phone = Phone(host.url)
        phone.http.headers["User-Agent"] = "TellingBrowser"
        shown = [phone.rate().titles for _ in range(3)][-1]
        with pytest.raises(ParisError, match="Another program"):
            Store.open(Path(host.folder))
    folder = Path(host.folder)
    assert (folder.parent.name, host.code in host.url) == ("sessions", True)

    assert "has not written its session" in refusal("export", folder, "--out", "class.csv")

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
    assert json.loads(command("replay", folder, "--json")[1])["steps"] == 4
    assert not command("export", folder, "--out", "class.csv")[0]


def test_a_session_is_not_passed_off_as_current_and_a_withdrawal_reaches_what_was_made_of_it(
    command,
):
    with Hosted() as host:
        phone = Phone(host.url)
        phone.rate()
        host.call(host.room.write_session())
        Path("room/notes.csv").write_text("session,remark")
        for asked in ("report --out room/a.html", "export --out room/a.csv", "replay --json"):
            assert "may be behind" in command(*asked.split(), "room")[2]
        phone.do("withdraw")
    assert sorted(file.name for file in Path("room").iterdir()) == ["notes.csv", "room.sqlite"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_only_with_lan_does_it_listen_beyond_its_first_address():
    """127.0.0.2 stands for the machine's other addresses."""
    with hosting.command("--port", 0) as host, pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", urlsplit(host.url).port))
    with hosting.command("--port", 0, "--lan", "--out", "open") as host:
        link = urlsplit(host.url)
        assert link.hostname == [*lan_hosts(), "127.0.0.1"][0]
        assert Phone(f"http://127.0.0.2:{link.port}{link.path}").rate().sequence == 1
        assert "--resume open --lan" in close(host)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on a file's size")
def test_closing_on_a_full_disk_says_what_is_kept_and_it_is():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (120_000, 120_000))

    with hosting.command("--port", 0, "--out", "room", preexec_fn=limit) as host:
        phone, accepted = Phone(host.url), 0
        while phone.rate().status == 200:
            accepted += 1
        host.terminate()
        assert "saw accepted is kept" in host.communicate(timeout=30)[1]
        assert host.returncode == 1
    with Hosted(resume=True) as host:
        assert host.room.ratings == accepted > 0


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
