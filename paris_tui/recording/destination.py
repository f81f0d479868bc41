"""A file that only one program writes, and that is whole whenever it exists."""

import os
import re
import secrets
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

from paris_tui.errors import ParisError
from paris_tui.shell import expanded

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Seconds before each try at a rename. On Windows, an antivirus holds a new file for a moment.
RENAME_PAUSES = (0, 0.05, 0.25, 1)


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
        self._mode: int | None = None  # the permissions to keep, if not the usual ones
        self._spare: Path | None = None  # a finished file that could not take the real name
        with disk_refusals(f"save {self.path}"):
            self._target = Path(os.path.realpath(self.path))
            self._check()
        self.keep_mode_of(self._target)

    @classmethod
    def for_session(cls, world: str) -> Self:
        """A name in the sessions folder that no other session has."""
        slug = re.sub(r"\W+", "-", world).strip("-")[:40]
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{slug}-{secrets.token_hex(3)}.parquet"
        return cls(sessions_folder() / name)

    def keep_mode_of(self, path: Path) -> None:
        """What is written will be as private as this file, if there is one."""
        with suppress(OSError):
            # Windows cannot replace a read-only file, so the owner may always write.
            self._mode = stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR

    def claim(self) -> None:
        """Keep other programs off this file. The system frees the lock if we are killed."""
        from filelock import FileLock, Timeout

        with disk_refusals(f"save {self.path}"):
            if self._lock and self._beside("lock").exists():
                return
            self.release()  # a lock that was deleted, as with its folder, keeps nobody off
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
            self._check()
            self.keep_mode_of(self._target)
            partial.unlink(missing_ok=True)
            try:
                with open(partial, "xb", opener=self._create) as file:
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
            except BaseException:
                partial.unlink(missing_ok=True)
                raise
        try:
            self._rename(partial)
        except ParisError as error:
            raise CannotSave(f"{error} It is kept as {self._set_aside(partial)}.") from error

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

    def _create(self, name: str, flags: int) -> int:
        if self._mode is None:
            return os.open(name, flags, 0o666)
        descriptor = os.open(name, flags, self._mode)
        with suppress(OSError):  # the umask may have taken bits away; some disks have no modes
            Path(name).chmod(self._mode)
        return descriptor

    def _rename(self, partial: Path) -> None:
        with disk_refusals(f"save {self.path}"):
            for pause in RENAME_PAUSES:
                time.sleep(pause)
                self._check()
                try:
                    partial.replace(self._target)
                    break
                except OSError:
                    if pause == RENAME_PAUSES[-1]:
                        raise
        self._ours = True
        if self._spare:
            with suppress(OSError):
                self._spare.unlink()

    def _set_aside(self, partial: Path) -> Path:
        """It may be the only copy, so it gets a name that no other writer will clear away."""
        stem = f"{self._target.stem}-{secrets.token_hex(3)}"
        self._spare = self._spare or self._target.with_stem(stem)
        try:
            shutil.move(partial, self._spare)
        except OSError:
            return partial
        return self._spare

    def _beside(self, suffix: str) -> Path:
        return self._target.with_name(f".{self._target.name}.{suffix}")

    def _check(self) -> None:
        if self._target.exists() and not self._target.is_file():
            raise ParisError(f"{self.path} is a folder or a device; name a file instead.")
        if self._target.exists() and not self._ours:
            raise ParisError(f"{self.path} already exists; choose another name, or add --force.")
