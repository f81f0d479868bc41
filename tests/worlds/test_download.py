import os
import shutil
from pathlib import Path

import pytest

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds import load_world, named_worlds
from tests.worlds.mirror import mirror  # noqa: F401
from tests.worlds.samples import load

pytestmark = pytest.mark.usefixtures("mirror")


@pytest.fixture
def served(request):
    return request.getfixturevalue("mirror")


def cached():
    return sorted(path.name for path in Path("cache").rglob("*"))


@pytest.mark.parametrize(
    "name", ["brexit", "bowling-green", "land-bank", "senate-114", "house-117"]
)
def test_a_named_world_is_fetched_once_and_in_silence(name, served, capfd):
    world = load(name)
    assert (world.name, len(world.users), len(world.items)) == (name, 24, 60)
    assert world.credit
    served.asked.clear()
    assert load_world(Source(world=name), download=False).fingerprint == world.fingerprint
    assert load(name.upper()).name == name
    assert served.asked == []
    assert [each.name for each in named_worlds() if each.cached] == ["paper", name]
    assert capfd.readouterr() == ("", "")


def test_without_download_nothing_is_fetched(served):
    with pytest.raises(ParisError, match="paris inspect brexit"):
        load_world(Source(world="brexit"), download=False)
    assert served.asked == []


def test_progress_reaches_each_file_s_size(served):
    heard = []
    load_world(Source(world="brexit"), progress=lambda *counts: heard.append(counts))
    size = (served.folder / "polis/brexit-consensus/votes.csv").stat().st_size
    assert (size, size) in heard
    assert all(0 < done <= total for done, total in heard)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, ValueError])
def test_the_callback_can_cancel(stop):
    def cancel(done, total):
        raise stop

    with pytest.raises(stop):
        load_world(Source(world="senate-114"), progress=cancel)
    assert cached() == []


def test_a_wrong_checksum_leaves_nothing(served):
    with (served.folder / "polis/brexit-consensus/comments.csv").open("a") as file:
        file.write("\n")
    with pytest.raises(ParisError, match="checksum"):
        load("brexit")
    assert cached() == []


def test_a_broken_connection_leaves_nothing(served):
    served.cut.add("/voteview/S114_rollcalls.csv")
    with pytest.raises(ParisError, match="connection"):
        load("senate-114")
    assert cached() == []


@pytest.mark.parametrize("kind", ["votes", "members", "rollcalls"])
def test_a_login_page_is_not_kept_as_data(kind, served):
    (served.folder / f"voteview/S114_{kind}.csv").write_text("<html>\n<p>Please sign in</p>\n")
    with pytest.raises(ParisError, match="not its ratings"):
        load("senate-114")
    assert cached() == []


def test_a_damaged_cache_is_fetched_again():
    whole = load("brexit").fingerprint
    votes = Path("cache/polis/brexit-consensus/votes.csv")
    votes.write_bytes(votes.read_bytes()[:5000])
    assert load("brexit").fingerprint == whole


def test_offline_the_message_says_what_to_put_where(served, monkeypatch, tmp_path):
    monkeypatch.setenv("PARIS_MIRROR", "http://127.0.0.1:9")
    with pytest.raises(ParisError) as caught:
        load("senate-114")
    assert "voteview.com/static/data/out/members/S114_members.csv" in str(caught.value)
    assert str(tmp_path / "cache" / "voteview") in str(caught.value)
    shutil.copytree(served.folder / "voteview", "cache/voteview")
    assert len(load("senate-114").users) == 24


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("senate-9", {}, "no such file at .*S009_votes"),
        ("senate", {}, "senate-114"),
        ("house-0", {}, "number of a congress"),
        ("brexit", {"scale": "1..5"}, "--scale does not apply"),
        ("brexit", {"threshold": 11}, "--threshold"),
    ],
)
def test_mistakes_cost_no_download(name, options, cause):
    with pytest.raises(ParisError, match=cause):
        load(name, **options)
    assert cached() == []


def test_a_cache_that_cannot_be_written_is_named():
    Path("cache").write_text("a file, not a folder")
    with pytest.raises(ParisError, match="PARIS_CACHE"):
        load("brexit")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_others_can_read_the_cache():
    umask = os.umask(0o022)
    try:
        load("brexit")
    finally:
        os.umask(umask)
    assert {path.stat().st_mode & 0o044 for path in Path("cache").rglob("*")} == {0o044}


def test_a_bad_ca_bundle_is_named(served, monkeypatch):
    monkeypatch.setenv("PARIS_MIRROR", served.environment["PARIS_MIRROR"].replace("http", "https"))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "absent.pem")
    with pytest.raises(ParisError, match=r"absent\.pem; REQUESTS_CA_BUNDLE"):
        load("brexit")


def test_polis_s_groups_are_fetched_only_if_they_can_be_or_must_be(served):
    groups = served.folder / "polis/brexit-consensus/participants-votes.csv"
    aside = groups.rename("aside.csv")
    assert load("brexit").groups is None
    aside.rename(groups)
    assert load("brexit", user_camp_column="group-id").groups == ["0", "1"] * 12
    assert load("senate-114", user_camp_column="party_code").camps
