"""Many copies of one state, each at the cost of what it changes. Scenario (b) takes one a user."""

import mmap
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np

from paris_tui.engine.run.state import State

MAPPED_BYTES = 1 << 18  # a smaller array is quicker to copy than to map


def copies_of(checkpoint: State) -> Iterator[State]:
    """Only the latest may go on, as with `State.sharing_ratings`.

    Large arrays are mapped copy-on-write from a nameless file, so the system copies only the pages
    that a run writes to.
    """
    copied: dict[int, Any] = {}  # by id(), so it is kept: it holds the originals alive
    checkpoint.sharing_ratings(copied)
    shared = {id(each) for each in checkpoint.fixed()}
    large = {
        key: array
        for key, array in copied.items()
        if key not in shared and type(array) is np.ndarray and _mappable(array)
    }
    while not large:
        yield checkpoint.sharing_ratings()
    with tempfile.TemporaryFile() as file:
        places = {}
        for key, array in large.items():
            places[key] = array.shape, array.dtype, file.seek(-(-file.tell() // 64) * 64)
            file.write(array.tobytes())
        file.flush()
        while True:
            pages = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
            yield checkpoint.sharing_ratings(
                {
                    key: np.ndarray(shape, kind, pages, at)
                    for key, (shape, kind, at) in places.items()
                }
            )


def _mappable(array: Any) -> bool:
    return bool(
        array.nbytes >= MAPPED_BYTES and array.flags.c_contiguous and not array.dtype.hasobject
    )
