"""From a path to bytes: folders, zip archives and compression."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from paris_tui.errors import ParisError
from paris_tui.shell import expanded
from paris_tui.worlds.limits import check_size

_UNPACKERS = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd": lambda packed: pa.CompressedInputStream(packed, "zstd"),
}
_PACKED = r"(\.(gz|bz2|xz|zst))?"
TABLE = r"\.(csv|tsv|txt|dat|data|inter|parquet|xlsx)"


@dataclass(frozen=True)
class File:
    """A file or a folder, on disk or inside a zip archive."""

    path: Path | zipfile.Path

    @property
    def name(self) -> str:
        return self.path.name

    def read(self) -> bytes:
        with _readable(self.name):
            if isinstance(self.path, Path):
                check_size(self.name, size := self.path.stat().st_size, size)
            return _unpack(self.name, self.path.read_bytes())

    def find(self, pattern: str) -> list["File"]:
        """This folder's files with such a name, in any letter case, compressed or not."""
        named = re.compile(rf"(?![.~])(?:{pattern}){_PACKED}", re.IGNORECASE).fullmatch
        with _readable(self.name):
            found = [File(p) for p in self.path.iterdir() if named(p.name) and p.is_file()]
        return sorted(found, key=lambda file: file.name)

    def beside(self, pattern: str, last: bool = False) -> "File | None":
        """The first such file by name, or the last."""
        others = File(self.path.parent).find(pattern)[:: -1 if last else 1]  # type: ignore[arg-type]
        return next((other for other in others if other.name != self.name), None)


def locate(given: str) -> File:
    """What the user pointed at. A zip archive counts as the folder that it holds."""
    with _readable(given):
        path = expanded(given).absolute()
        if path.is_dir():
            return File(path.resolve())
        if not path.is_file():
            raise ParisError(
                f"There is no world, file or folder called {given!r}; "
                "`paris worlds` lists the names."
            )
        if path.suffix.lower() != ".zip":
            return File(path)
        root = zipfile.Path(open_archive(path.name, File(path).read()))
        inside = [each for each in root.iterdir() if not each.name.startswith(("__MACOSX", "."))]
        return File(inside[0] if len(inside) == 1 and inside[0].is_dir() else root)


def open_archive(name: str, data: bytes) -> zipfile.ZipFile:
    """A member never yields more than the size it declares, so the check can come first."""
    with _readable(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
    archive.filename = name
    check_size(name, sum(member.file_size for member in archive.infolist()), len(data))
    return archive


def _unpack(name: str, data: bytes) -> bytes:
    unpacker = next((each for magic, each in _UNPACKERS.items() if re.match(magic, data)), None)
    if unpacker is None:
        return data
    packed, unpacked = io.BytesIO(data), io.BytesIO()
    with unpacker(packed) as stream:  # type: ignore[operator]
        while chunk := stream.read(1 << 22):
            unpacked.write(chunk)
            check_size(name, unpacked.tell(), packed.tell())
    return unpacked.getvalue()


@contextmanager
def _readable(name: str) -> Iterator[None]:
    damage = (EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
    try:
        yield
    except (OSError, *damage) as error:
        cause = getattr(error, "strerror", None) or error
        raise ParisError(f"{name} cannot be read ({cause}); check it, or copy it again.") from None
