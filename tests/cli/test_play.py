"""`paris play`, in a real terminal."""

import os
import re
import signal
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import paris_tui
from paris_tui.camps import BLUE, CAMPS, RED
from tests import kills
from tests.support import DATA, needs_data, paris, refusal
from tests.terminal import Terminal, paris_in_terminal
from tests.tui import tiny

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

INKS = [b"2;%d;%d;%d" % tuple(bytes.fromhex(CAMPS[camp].colour[1:])) for camp in (RED, BLUE)]


def ratings(path="mine.parquet"):
    return [each for each in pq.read_table(path)["rating"].to_pylist() if each is not None]


def play(*options, keys):
    """To the end, which must be a good one. Returns what stays in the terminal."""
    with paris_in_terminal("play", *options) as terminal:
        terminal.wait_for(" rated")
        terminal.send(*keys, "q")
        assert terminal.wait() == 0, terminal.parting_words
        assert terminal.restored
        return terminal.parting_words


def patched(code, *arguments):
    """The real command, after some code of the test's."""
    program = f"{code}\nfrom paris_tui.cli.main import main\nmain()"
    return Terminal([sys.executable, "-c", program, *arguments])


def test_a_bubble_forms_and_end_breaks_it_even_without_colour():
    with paris_in_terminal("play", env={"NO_COLOR": "1"}) as terminal:
        for rated in range(6):
            if rated == 3:
                terminal.send("end")
            terminal.wait_for(
                lambda text, n=rated: f" {n} rated" in text and f"λ {n // 3}." in text
            )
            terminal.settle(0.05)
            opposite = len(re.findall("● .* opposite view", terminal.text))
            assert opposite >= 2 if rated >= 3 else opposite == 0
            terminal.send("enter")
        terminal.send("q")
        assert terminal.wait() == 0
    (path,) = Path("sessions").iterdir()
    assert "6 ratings" in terminal.parting_words
    assert f"paris replay {path}" in terminal.parting_words


def test_a_new_user_finds_their_bubble_sees_it_and_opens_it():
    world = paris_tui.load_world()
    camps = dict(zip(world.titles, world.camps.items.tolist(), strict=True))

    def listed(text):
        return [camps[title] for title in re.findall(r"│ [▶ ] [▲●–] (\S.*?) +(?:opp.*)?│", text)]

    with paris_in_terminal(env={"COLORTERM": "truecolor"}) as terminal:
        terminal.wait_for("Find your own bubble")
        terminal.send("enter")
        lists = []
        for done in range(10):
            terminal.wait_for(f" {'■' * done}□")
            terminal.settle(0.05)
            assert not re.search(r"[▲●△○α-ωΑ-Ω]|\d", terminal.text)
            lists.append(listed(terminal.text))
            terminal.send("y" if lists[-1][0] == BLUE else "n")
            if done == 8:
                assert not any(ink in terminal.raw for ink in INKS)
        assert set(lists[0]) == {RED, BLUE} and lists[-1] == [BLUE] * 5
        terminal.wait_for("You were in the ● Conserve bubble.")
        terminal.send("enter", *["right"] * 10)
        terminal.wait_for("λ 0.50")
        terminal.settle(0.05)
        assert listed(terminal.text).count(RED) in (2, 3)
        assert all(ink in terminal.raw for ink in INKS)
        terminal.send("y", "q")
        assert terminal.wait() == 0
    card = re.sub("\x1b\\[[0-9;]*m", "", terminal.parting_words)
    assert re.search(r"Where you stand +With ● Conserve, 9\d% sure", card)
    assert re.search(r"Without the dial +0% from ▲ Build", card)
    assert re.search(r"With the dial +[46]0% from ▲ Build", card) and "What you missed" in card


def test_the_first_list_needs_no_heavy_library_and_doing_nothing_leaves_no_file(tmp_path):
    spy = """
import sys
from paris_tui.recording.saver import Saver
heavy = {"pyarrow", "scipy", "textual_plot"}
Saver.start = lambda self: sys.__stdout__.write(f"heavy: {heavy & set(sys.modules)}")
"""
    with patched(spy, "play", "--user", "7") as terminal:
        while b"heavy: " not in terminal.raw:
            assert terminal.read(30)
        terminal.send("down", "ctrl+c")
        assert terminal.wait() == 0 and terminal.restored
    assert b"heavy: set()" in terminal.raw
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "SIGINT", "ctrl+c", "closed"])
def test_an_interruption_keeps_the_session_and_restores_the_terminal(how, tmp_path):
    with paris_in_terminal("--out", "mine.parquet") as terminal:
        terminal.wait_for("For you")
        if how == "ctrl+c":
            terminal.send("1", "2", "3", how)
        else:
            terminal.send("1", "2", "3")
            terminal.wait_for("3 rated")
        if how == "closed":
            terminal.hang_up()
        elif how.startswith("SIG"):
            terminal.process.send_signal(getattr(signal, how))
        number = {"ctrl+c": -128, "closed": signal.SIGHUP}.get(how) or getattr(signal, how)
        assert terminal.wait() == 128 + number
        assert how == "closed" or (terminal.restored and "3 ratings" in terminal.parting_words)
    assert ratings() == [1, 2, 3]
    assert [each.name for each in tmp_path.iterdir()] == ["mine.parquet"]


def test_a_crash_in_a_widget_keeps_the_session_and_restores_the_terminal():
    crash = """
from paris_tui.tui.widgets.dial import DialPanel
draw = DialPanel.draw
DialPanel.draw = lambda self, *size: 1 / 0 if self.scene.rated == 2 else draw(self, *size)
"""
    with patched(crash, "--out", "mine.parquet") as terminal:
        terminal.wait_for("For you")
        terminal.send("4", "5")
        assert terminal.wait() == 1 and terminal.restored
    assert "ZeroDivisionError" in terminal.parting_words and ratings() == [4, 5]


def test_a_crash_on_the_keyboards_thread_does_not_exit_with_0():
    crash = "from textual._xterm_parser import XTermParser\nXTermParser.tick = lambda self: 1 / 0"
    with patched(crash, "play") as terminal:
        assert terminal.wait() == 1 and "ZeroDivisionError" in terminal.parting_words


def test_a_byte_that_is_not_utf_8_is_ignored_and_no_key_is_lost():
    with paris_in_terminal("--out", "mine.parquet") as terminal:
        terminal.wait_for("For you")
        for count, typed in enumerate((b"\xff4", b"5\xe9", b"6"), 1):
            os.write(terminal._master, typed)
            terminal.wait_for(f"{count} rated")
        terminal.send("q")
        assert terminal.wait() == 0 and ratings() == [4, 5, 6]


def test_a_disk_that_stays_full_is_an_error_on_leaving():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    with patched(f"{limit}\nimport tempfile; tempfile.tempdir = '.'", "play") as terminal:
        terminal.wait_for("For you")
        terminal.send("4")
        terminal.wait_for("NOT SAVED")
        terminal.send("q")
        assert terminal.wait() == 1
    assert "Error: Cannot save" in terminal.parting_words
    assert "Replay it" not in terminal.parting_words and not list(Path().glob("*/*"))


def test_a_few_kills_lose_nothing():
    found, tally = kills.run(3)
    assert not found and tally["states shown as saved"]


def test_resume_carries_on_or_branches_and_one_program_writes_a_file():
    world = ["--world", tiny.two_camps(), "--user", "member3"]
    play(*world, "--out", "mine.parquet", keys="12")
    with paris_in_terminal("play", "--resume", "mine.parquet") as terminal:
        terminal.wait_for("2 rated")
        assert "Another program is writing" in refusal("play", "--resume", "mine.parquet")
        terminal.send("u", "4", "q")
        assert terminal.wait() == 0
    assert ratings() == [1, 2, 4]
    play("--resume", "mine.parquet", "--at", 1, keys="5")
    (branch,) = Path("sessions").iterdir()
    assert (ratings(), ratings(branch)) == ([1, 2, 4], [1, 5])

    onto_itself = ["--resume", "mine.parquet", "--at", 1, "--out", "mine.parquet", "--force"]
    assert "--out is the session being resumed" in refusal("play", *onto_itself)
    tiny.two_camps((1, 3, 4, 5))
    with paris_in_terminal("play", "--resume", "mine.parquet") as terminal:
        assert terminal.wait() == 1 and terminal.restored
    assert "has changed since this session was saved" in terminal.parting_words
    assert ratings() == [1, 2, 4]


def test_a_blind_session_is_resumed_blind():
    with paris_in_terminal("--blind", "--out", "mine.parquet") as terminal:
        terminal.wait_for("Your list")
        terminal.send("4", "q")
        assert terminal.wait() == 0
    with paris_in_terminal("--resume", "mine.parquet") as terminal:
        terminal.wait_for("Colours and predictions are hidden")
        assert "1 rated" in terminal.text and not re.search("[▲●]", terminal.text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "needs a terminal; without one, use `paris autoplay`"),
        (["--lambda", "nan"], "--lambda must be a number from 0 to 1"),
        (["--top-k", "many"], "--top-k"),
        (["--user", "99"], "There is no user '99'"),
        (["--recommender", "best"], "There is no --recommender 'best'"),
        (["--out", "taken.parquet"], "already exists"),
        (["--resume", "taken.parquet"], "not a Parquet file"),
        (["--tour", "--blind"], "give only one"),
        (["--at", "3"], "name that with --resume"),
    ],
)
def test_bad_input_is_refused_in_a_sentence(options, cause):
    Path("taken.parquet").write_text("precious")
    assert cause in refusal("play", *options)
    assert Path("taken.parquet").read_text() == "precious"


def test_bad_input_found_while_loading_ends_the_app_with_a_sentence(tmp_path):
    with paris_in_terminal("--world", "nowhere", "--out", "mine.parquet") as terminal:
        assert terminal.wait() == 1 and terminal.restored
    assert re.search(r"Error: [^\n]*'nowhere'[^\n]*\n$", terminal.parting_words)
    assert not list(tmp_path.iterdir())


def test_the_help_has_an_example():
    assert "Example: paris play" in paris("play", "--help").stdout


@needs_data
def test_brexit_is_played_with_its_own_statements_and_votes():
    folder = DATA / "polis" / "brexit-consensus"
    assert "CC BY" in play("--world", folder, "--out", "mine.parquet", keys="yny")
    with paris_in_terminal("replay", "mine.parquet") as terminal:
        title = re.search(r"│   [▲●·] (.{20})", terminal.wait_for("Timeline"))[1]
    assert title.strip() in (folder / "comments.csv").read_text(encoding="utf-8").replace('""', '"')
    assert ratings() == [10, 1, 10]
