"""A file that only one program writes, and that is whole whenever it exists."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

from paris_tui.errors import ParisError
from paris_tui.shell import expanded

if TYPE_CHECKING:
    from filelock import BaseFileLock


class CannotSave(ParisError):
    """The disk refused. What was saved before is untouched."""


@contextmanager
def disk_refusals(doing: str) -> Iterator[None]:
    """Turns an OSError into a sentence."""
    try:
        yield
    except OSError as error:
        raise CannotSave(f"Cannot {doing}: {error.strerror or error}.") from error


def sessions_folder() -> Path:
    return expanded(os.environ.get("PARIS_SESSIONS") or "sessions")


class Destination:
    """Nothing is created until `claim` or `writing`; `release`, or a with block, tidies up."""

    def __init__(self, path: Path, force: bool = False) -> None:
        self.path, self._ours = expanded(path), force
        self._lock: BaseFileLock | None = None
        with disk_refusals(f"save {self.path}"):
            self._target = Path(os.path.realpath(self.path))
            self._check()

    @classmethod
    def for_session(cls, world: str) -> Self:
        """A name in the sessions folder that no other session has."""
        slug = re.sub(r"\W+", "-", world).strip("-")[:40]
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{slug}-{secrets.token_hex(3)}.parquet"
        return cls(sessions_folder() / name)

    def claim(self) -> None:
        """Keep other programs off this file. The system frees the lock if we are killed."""
        from filelock import FileLock, Timeout

        if self._lock:
            return
        with disk_refusals(f"save {self.path}"):
            self._target.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self._beside("lock"), blocking=False, thread_local=False)
            try:
                lock.acquire()
            except Timeout:
                self._beside("lock").stat()  # it also gives up where no file can be made
                raise ParisError(
                    f"Another program is writing {self.path}; close it first."
                ) from None
            self._lock = lock

    @contextmanager
    def writing(self) -> Iterator[IO[bytes]]:
        """A hidden file that is synced and takes the real name only if the block ends well."""
        self.claim()
        partial = self._beside("partial")
        with disk_refusals(f"save {self.path}"):
            try:
                self._check()
                partial.unlink(missing_ok=True)
                with partial.open("xb") as file:
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
                self._check()
                partial.replace(self._target)
                self._ours = True
            finally:
                partial.unlink(missing_ok=True)

    def remove(self) -> None:
        with disk_refusals(f"save {self.path}"):
            self._target.unlink(missing_ok=True)

    def release(self) -> None:
        if self._lock:
            # Unix must unlink while it holds the lock; Windows refuses, and unlinks on release.
            with suppress(OSError):
                self._beside("lock").unlink()
            self._lock.release()
            self._lock = None

    def __enter__(self) -> Self:
        self.claim()
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _beside(self, suffix: str) -> Path:
        return self._target.with_name(f".{self._target.name}.{suffix}")

    def _check(self) -> None:
        if self._target.exists() and not self._target.is_file():
            raise ParisError(f"{self.path} is a folder or a device; name a file instead.")
        if self._target.exists() and not self._ours:
            raise ParisError(f"{self.path} already exists; choose another name, or add --force.")
