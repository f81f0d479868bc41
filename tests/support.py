"""What tests in every folder share."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
PARIS = [sys.executable, "-m", "paris_tui"]

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real ratings are not here")


def paris(*arguments, **options):
    """Run the real command."""
    return subprocess.run(
        [*PARIS, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        timeout=120,
        **options,
    )


def paris_json(*arguments, **options):
    done = paris(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout, parse_constant=pytest.fail)


def refusal(*arguments, **options):
    """Run a command that must fail cleanly, and return what it said."""
    done = paris(*arguments, **options)
    assert done.returncode != 0, done.stdout
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr
