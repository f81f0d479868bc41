"""Digests of the code that decides a sweep's rows, so that old and new runs never mix."""

import ast
import hashlib
import json
import pickletools
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import cloudpickle

import paris_tui
from paris_tui.errors import ParisError
from paris_tui.experiments.grid import Grid
from paris_tui.settings.run import OWN_CODE

FRONT_ENDS = {"cli", "report", "tui", "views", "web"}  # no row depends on these
INSTALLED = {"site-packages", "dist-packages"}
# cloudpickle tags a class from a script or a notebook with an id that is new in each process.
_CLASS_TAG = re.compile(rb"\x8c\x20[0-9a-f]{32}")


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()


def our_code() -> str:
    root = Path(paris_tui.__file__).parent
    files = (
        file
        for file in root.rglob("*")
        if file.suffix in (".py", ".txt") and file.relative_to(root).parts[0] not in FRONT_ENDS
    )
    return digest([*map(metadata.version, ("numpy", "scipy")), *sorted(map(_contents, files))])


def own_code(grid: Grid) -> str:
    """The user's instances and measures as workers receive them, and the modules behind them."""
    try:
        pickled = cloudpickle.dumps(grid.own)
    except Exception as error:  # somebody's own object can hold anything
        raise ParisError(
            f"Your own parts and measures must pickle to be saved: {error}."
        ) from error
    texts = {text for _, text, _ in pickletools.genops(pickled) if isinstance(text, str)}
    names = {getattr(cell, option) or "" for cell in grid.cells for option in OWN_CODE}
    modules = {module for name in names for module in re.findall(r"([\w.]+):", name)}
    untagged = _CLASS_TAG.sub(b"", pickled).hex()
    return digest([untagged, *sorted(_sources(modules | (texts & sys.modules.keys())))])


def _sources(modules: set[str]) -> Iterator[str]:
    """Each file of these packages and of those that they import; of a library, its version."""
    named = {module.partition(".")[0] for module in modules}
    pending, seen = list(named), {"__main__", "paris_tui", *sys.stdlib_module_names}
    libraries = set()
    while pending:
        if (package := pending.pop()) in seen:
            continue
        seen.add(package)
        for place in _places(package):
            if installed := not INSTALLED.isdisjoint(place.parts):
                libraries.add(package)
            if installed and package not in named:
                continue
            for file in place.rglob("*.py") if place.is_dir() else [place]:
                yield _contents(file)
                pending += [] if installed else _imports(file)
    owners = metadata.packages_distributions() if libraries - {"numpy", "scipy"} else {}
    yield from (metadata.version(each) for name in libraries for each in owners.get(name, ()))


def _places(package: str) -> list[Path]:
    with suppress(ImportError, ValueError):
        if spec := find_spec(package):
            places = spec.submodule_search_locations or [spec.origin or ""]
            return [Path(place) for place in places if place and Path(place).exists()]
    return []


def _imports(file: Path) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # not Python, so it imports nothing
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def _contents(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
