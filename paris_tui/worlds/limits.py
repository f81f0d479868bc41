"""How much input is too much. MovieLens 25M has a quarter of the ratings allowed."""

from paris_tui.errors import ParisError

MAX_BYTES = 4_000_000_000
MAX_COLUMNS = 100_000
# Real ratings pack about 5 to 1, and a matrix that is nearly all blanks about 100 to 1.
MAX_PACKING, SMALL = 200, 100_000_000


def check_count(name: str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise ParisError(f"{name} has more than {limit:,} {things}, the limit; use a part of it.")


def check_size(name: str, unpacked: int, packed: int) -> None:
    check_count(name, unpacked, MAX_BYTES, "bytes of data")
    if unpacked > max(SMALL, MAX_PACKING * packed):
        raise ParisError(
            f"{name} unpacks to more than {MAX_PACKING} times its size, the limit; "
            "if it really holds ratings, save them as a plain CSV with one rating a row."
        )
