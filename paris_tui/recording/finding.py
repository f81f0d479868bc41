"""Finds the session files among some paths, and gives each a short name."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from paris_tui.errors import ParisError
from paris_tui.recording.reader import MAGIC
from paris_tui.recording.room_files import DATABASE
from paris_tui.shell import command_line, expanded
from paris_tui.text import plain


def find_files(paths: Sequence[Path], spelled: Callable[[str], str] = plain) -> dict[str, Path]:
    """Each file once, under the shortest ending of its path that no other has."""
    files: dict[str, Path] = {}
    for path in map(expanded, paths):
        found = [path]
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an odd name)
            found = sorted(f for f in path.rglob("[!.]*") if _is_parquet(f))
            if not found and (path / DATABASE).exists():
                raise ParisError(f"The room in {path} has not written its session. {_advice(path)}")
            if not found:
                raise ParisError(f"The folder {path} holds no session's .parquet file.")
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    parts = [Path(os.path.abspath(file)).parts for file in files.values()]  # noqa: PTH100
    endings = Counter(each[-n:] for each in parts for n in range(1, len(each) + 1))
    named: dict[str, Path] = {}
    for each, file in zip(parts, files.values(), strict=True):
        depth = next((n for n in range(1, len(each)) if endings[each[-n:]] == 1), len(each))
        name = spelled(Path(*each[-depth:]).as_posix())
        while name in named:  # the paths differ only in spacing or control characters
            name += "*"
        named[name] = file
    return named


def only_file(path: Path) -> Path:
    """The file itself, or the one session in a folder."""
    first, *others = find_files([path]).values()
    if others:
        raise ParisError(f"{path} holds {len(others) + 1:,} sessions; name one's .parquet file.")
    return first


def unclosed_rooms(files: Iterable[Path]) -> Iterator[str]:
    """A sentence for each session whose room may have gone on since it was written."""
    for folder in dict.fromkeys(file.parent for file in files):
        if (folder / f"{DATABASE}-wal").exists():  # which SQLite removes on closing
            behind = f"The room in {folder} is not closed, so its session may be behind."
            yield f"{behind} {_advice(folder)}"


def _advice(folder: Path) -> str:
    resume = command_line("paris", "host", "--resume", str(folder))
    return f"Close it or, if it is no longer running, open it with `{resume}` and close it."


def _is_parquet(path: Path) -> bool:
    """By its name or, since a session can be renamed, by its first bytes."""
    with suppress(OSError):
        if path.is_file() and path.suffix.lower() != ".parquet":
            with path.open("rb") as file:
                return file.read(len(MAGIC)) == MAGIC
    return path.suffix.lower() == ".parquet"
