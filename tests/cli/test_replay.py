"""`paris replay`."""

import os
import sys
from pathlib import Path

import pytest

import paris_tui
from tests.support import paris, paris_json, refusal
from tests.terminal import paris_in_terminal


@pytest.fixture
def run():
    return paris_tui.autoplay(discovery=1, steps=3, out="sessions/run.parquet")


def test_json_gives_autoplays_own_figures_without_textual(run):
    assert paris_json("replay", "sessions/run.parquet") == run.summary
    traced = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    imports = paris("replay", "sessions/run.parquet", "--json", env=traced).stderr
    assert "pyarrow" in imports and "textual" not in imports


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("arguments", [["sessions/run.parquet"], []], ids=["named", "chosen"])
def test_a_session_plays_back_in_a_terminal(run, arguments):
    with paris_in_terminal("replay", *arguments) as terminal:
        if not arguments:
            terminal.wait_for("50 users")
            terminal.send("enter")
        terminal.wait_for("Timeline")
        terminal.send("end", "left")
        terminal.wait_for("step 198 of 199")
        terminal.send("q")
        assert terminal.wait() == 0 and terminal.restored


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sessions/run.parquet"], "needs a terminal; without one, use `paris replay FILE --json`"),
        (["--json"], "name its file"),
        (["missing.parquet"], "There is no session file missing.parquet"),
        (["cut.parquet", "--json"], "is truncated"),
    ],
)
def test_bad_input_is_refused_in_a_sentence(run, arguments, cause):
    Path("cut.parquet").write_bytes(Path("sessions/run.parquet").read_bytes()[:999])
    assert cause in refusal("replay", *arguments)


def test_the_help_has_an_example():
    assert "Example: paris replay" in paris("replay", "--help").stdout
