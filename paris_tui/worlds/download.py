"""Fetches a named world's files into the cache: all of them, whole, or none."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pooch

from paris_tui.errors import ParisError
from paris_tui.worlds.catalogue import Named, Progress, cache_folder
from paris_tui.worlds.limits import MAX_BYTES, check_count

TIMEOUT = 20  # seconds of silence


def is_cached(world: Named) -> bool:
    return all(
        (path := world.home / file).is_file()
        and remote.checksum in (None, pooch.file_hash(str(path)))
        for file, remote in world.files.items()
    )


def fetch(world: Named, progress: Progress | None, check: Callable[[Path], object]) -> None:
    """`check` reads the files where they have landed, before they enter the cache."""
    pooch.get_logger().setLevel("WARNING")
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache_folder()) as landing:
            for file in world.files:
                _retrieve(world, file, landing, progress)
            try:
                check(Path(landing))
            except ParisError:
                raise _failure(world, "what arrived is not its ratings") from None
            world.home.mkdir(parents=True, exist_ok=True)
            for file in world.files:
                Path(landing, file).replace(world.home / file)
    except OSError as error:
        raise ParisError(
            f"The cache folder {cache_folder()} cannot be written ({error.strerror}); "
            "set PARIS_CACHE to one that can."
        ) from None


def _retrieve(world: Named, file: str, landing: str, progress: Progress | None) -> None:
    import requests

    address, checksum = world.files[file]
    if mirror := os.environ.get("PARIS_MIRROR"):
        address = f"{mirror.rstrip('/')}/{world.folder}/{file}"
    downloader = pooch.HTTPDownloader(_Bar(file, progress), 1 << 16, timeout=TIMEOUT)
    try:
        path = pooch.retrieve(address, None, file, landing, downloader=downloader)
    except requests.HTTPError as error:
        status = getattr(error.response, "status_code", None)
        cause = "there is no such file" if status == 404 else f"the answer was error {status}"
        raise _failure(world, f"{cause} at {address}") from None
    except requests.RequestException:
        raise _failure(world, f"the connection to {address} failed") from None
    if checksum not in (None, pooch.file_hash(path)):
        raise _failure(world, f"{address} does not match its checksum")


def _failure(world: Named, cause: str) -> ParisError:
    addresses = " and ".join(remote.address for remote in world.files.values())
    return ParisError(
        f"{world.name} could not be downloaded, as {cause}; try again, or fetch {addresses} "
        f"yourself and put them in {world.home}"
    )


@dataclass
class _Bar:
    """What pooch expects of a progress bar. It counts whole chunks, and so overshoots."""

    file: str
    progress: Progress | None
    total: int = 0
    done: int = 0

    def update(self, count: int) -> None:
        self.done += count
        check_count(self.file, max(self.done, self.total), MAX_BYTES, "bytes")
        if self.progress and self.done:
            total = self.total or self.done
            self.progress(min(self.done, total), total)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        """Nothing is drawn here, so there is nothing to clear."""
