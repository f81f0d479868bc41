"""What every command does when the machine lets it down."""

import os
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pytest

import paris_tui
from tests.support import PARIS, refusal

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, or a real limit")
SMALL = "--n-users 4 --steps 2"


def run(arguments, **options):
    return subprocess.run([*PARIS, *arguments.split()], stderr=subprocess.PIPE, **options)


@linux_only
@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "--version",
        "worlds",
        "inspect --json",
        f"autoplay {SMALL}",
        "replay run.parquet --json",
        "export run.parquet --out run.csv --json",
    ],
)
def test_a_full_stdout_gets_a_sentence(arguments):
    paris_tui.autoplay(n_users=2, steps=1, out="run.parquet")
    with Path("/dev/full").open("w") as full:
        done = run(arguments, stdout=full)
    assert done.returncode == 1
    assert done.stderr == b"Error: Cannot write the output: No space left on device.\n"


@linux_only
def test_a_reader_that_has_gone_is_no_error_to_show():
    reading, writing = os.pipe()
    os.close(reading)
    assert run("--version", stdout=writing).stderr == b""
    os.close(writing)


@linux_only
def test_running_out_of_memory_gets_a_sentence_and_leaves_nothing():
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))

    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    large = ("--n-users", 20_000, "--n-items", 15_000)
    assert "not enough memory" in refusal("autoplay", *large, preexec_fn=cap, env=environment)
    assert not os.listdir()


@pytest.mark.parametrize(
    "error",
    [
        pa.ArrowMemoryError(),
        pa.ArrowException("Unknown error: Failed to launch worker thread: Try again"),
        RuntimeError("can't start new thread"),
    ],
)
def test_a_session_is_not_called_damaged_when_memory_runs_out(error, monkeypatch, command):
    def exhausted(*_):
        raise error

    paris_tui.autoplay(n_users=2, steps=1, out="run.parquet")
    monkeypatch.setattr("pyarrow.parquet.ParquetFile.read_row_group", exhausted)
    status, _, said = command("replay", "run.parquet", "--json")
    assert status == 1 and "not enough memory" in said


def test_the_camps_stay_apart_through_a_cp1252_pipe():
    def printed(encoding):
        environment = {**os.environ, "PYTHONIOENCODING": encoding}
        return run("inspect", stdout=subprocess.PIPE, env=environment).stdout.decode(encoding)

    full, narrow = printed("utf-8"), printed("cp1252")
    assert full.count("▲") == narrow.count("^") > 0
    assert full.count("● ") + full.count("o ") == narrow.count("o ") > full.count("o ")
