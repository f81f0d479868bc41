"""Paths and commands as people type them."""

import os
import shlex
import subprocess
from pathlib import Path


def expanded(path: str | Path) -> Path:
    """With ~ as the home folder. `Path.expanduser` would fail on a name such as ~draft.csv."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def command_line(*words: str) -> str:
    """Quoted so that it can be pasted into this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
