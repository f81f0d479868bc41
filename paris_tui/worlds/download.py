"""Fetches a named world's files into the cache: all that it needs, whole, or none."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from paris_tui.engine.progress import Watcher
from paris_tui.errors import ParisError
from paris_tui.worlds.catalogue import Named, cache_folder
from paris_tui.worlds.limits import MAX_BYTES, check_count

TIMEOUT = 20  # seconds of silence
_BUNDLE = "REQUESTS_CA_BUNDLE or CURL_CA_BUNDLE, if set, must name a good CA bundle"


def is_cached(world: Named, needed: list[str]) -> bool:
    with suppress(OSError):
        return all(_matches(world, file, (world.home / file).read_bytes()) for file in needed)
    return False


def _matches(world: Named, file: str, data: bytes | bytearray) -> bool:
    checksum = world.files[file].checksum
    return checksum is None or checksum == hashlib.sha256(data).hexdigest()


def fetch(
    world: Named, needed: list[str], progress: Watcher | None, check: Callable[[Path], object]
) -> None:
    """`check` reads the files where they have landed, before they enter the cache."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache_folder()) as landing:
            for file in world.files:
                try:
                    # A file written in the ordinary way can be read by whoever the umask allows.
                    Path(landing, file).write_bytes(_retrieve(world, file, progress))
                except _Failure:
                    if file in needed:
                        raise
            try:
                check(Path(landing))
            except ParisError:
                raise _Failure("what arrived is not its ratings") from None
            world.home.mkdir(parents=True, exist_ok=True)
            for path in Path(landing).iterdir():
                path.replace(world.home / path.name)
    except _Failure as cause:
        addresses = " and ".join(world.files[file].address for file in needed)
        raise ParisError(
            f"{world.name} could not be downloaded, as {cause}; try again, or fetch {addresses} "
            f"yourself and put them in {world.home}"
        ) from None
    except OSError as error:
        raise ParisError(
            f"The cache folder {cache_folder()} cannot be written ({error.strerror}); "
            "set PARIS_CACHE to one that can."
        ) from None


class _Failure(Exception):
    """Its text is the cause, as a clause."""


def _retrieve(world: Named, file: str, progress: Watcher | None) -> bytearray:
    import requests

    address, data = world.files[file].address, bytearray()
    if mirror := os.environ.get("PARIS_MIRROR"):
        address = f"{mirror.rstrip('/')}/{world.folder}/{file}"
    try:
        with requests.get(address, stream=True, timeout=TIMEOUT) as response:
            if (status := response.status_code) != 200:
                cause = "there is no such file" if status == 404 else f"the answer was {status}"
                raise _Failure(f"{cause} at {address}")
            response.raw.enforce_content_length = True  # urllib3 does so unasked only from 2.0
            total = response.raw.length_remaining or 0
            for chunk in response.iter_content(1 << 16):
                data += chunk
                check_count(file, max(len(data), total), MAX_BYTES, "bytes")
                if progress:  # a compressed transfer unpacks to more than its total
                    progress(min(len(data), total or len(data)), total or len(data))
    except requests.exceptions.SSLError:
        raise _Failure(f"the certificate of {address} could not be checked ({_BUNDLE})") from None
    except requests.RequestException:
        raise _Failure(f"the connection to {address} failed") from None
    except OSError as error:  # how requests reports a CA bundle that is not there
        raise _Failure(f"no connection could be made ({error}; {_BUNDLE})") from None
    if not _matches(world, file, data):
        raise _Failure(f"{address} does not match its checksum")
    return data
