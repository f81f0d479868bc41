"""Events as an Arrow table, and back."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.events import ACTORS, KINDS, Events, Names

_TYPES = {
    **dict.fromkeys(("step", "run", "batch", "pool", "opposite_left"), pa.int64()),
    **dict.fromkeys(("event", "actor", "user", "recommender", "item"), pa.string()),
    **dict.fromkeys(("note", "condition"), pa.string()),
    **dict.fromkeys(("shown_predicted", "shown_phi", "shown_truth"), pa.list_(pa.float64())),
    "time": pa.timestamp("us", "UTC"),
    "camp": pa.int8(),
    "shown": pa.list_(pa.string()),
    "shown_camp": pa.list_(pa.int8()),
    "shown_common": pa.list_(pa.bool_()),
    "placing": pa.bool_(),
}
SCHEMA = pa.schema({name: _TYPES.get(name, pa.float64()) for name in Events._fields})
TEXT = [field.name for field in SCHEMA if field.type == pa.string()] + ["shown.list.element"]
_HELD_AS_FLOATS = ("opposite_left", "shown_common")  # in events, so that NaN can stand for null


class Codec:
    """Events number their users and items; a table holds the ids themselves."""

    def __init__(self, names: Names) -> None:
        def texts(names: Sequence[str]) -> Any:
            return pa.array(names, pa.string())

        items = texts(names.items)
        self._names = {"user": texts(names.users), "item": items, "shown": items}
        self._names |= {"event": texts(KINDS), "actor": texts(ACTORS)}

    def table(self, events: Events) -> Any:
        real = events.shown >= 0
        ends = pa.array(np.append(0, real.sum(1).cumsum()), pa.int32())
        columns = []
        for field, column in zip(SCHEMA, events, strict=True):
            if column.ndim == 2:
                values = self._array(field.name, column[real], field.type.value_type)
                columns.append(pa.ListArray.from_arrays(ends, values))
            else:
                columns.append(self._array(field.name, column, field.type))
        return pa.Table.from_arrays(columns, schema=SCHEMA)

    def events(self, batch: Any, k: int) -> Events:
        """From a record batch whose text is dictionary-encoded. Raises ValueError on a misfit."""
        sizes = pc.list_value_length(batch["shown"])
        if sizes.null_count or (pc.max(sizes).as_py() or 0) > k:
            raise ValueError("a list is missing or longer than top_k")
        real = np.arange(k) < sizes.to_numpy()[:, None]
        columns = []
        for field in SCHEMA:
            column = batch[field.name]
            if not pa.types.is_list(field.type):
                columns.append(self._numbers(field.name, column))
                continue
            if not pc.list_value_length(column).equals(sizes):
                raise ValueError(f"{field.name} is not as long as shown")
            values = self._numbers(field.name, column.flatten())
            if len(values) < real.size:
                blank = {"shown": -1, "shown_camp": 0}.get(field.name, np.nan)
                padded = np.full(real.shape, blank, values.dtype)
                padded[real], values = values, padded
            columns.append(values.reshape(real.shape))
        return Events(*columns)

    def _array(self, name: str, values: Any, kind: Any) -> Any:
        if name in self._names:
            return self._names[name].take(pa.array(values, mask=values < 0))
        if name in _HELD_AS_FLOATS:
            return pa.array(values, from_pandas=True).cast(kind)
        return pa.array(values, kind, from_pandas=True)  # which stores NaN as null

    def _numbers(self, name: str, column: Any) -> Any:
        if name in _HELD_AS_FLOATS:
            column = column.cast(pa.float64())
        if column.null_count and not (
            name in ("item", "note", "condition") or pa.types.is_floating(column.type)
        ):
            raise ValueError(f"{name} has gaps")
        if not pa.types.is_dictionary(column.type):
            values = column.to_numpy(zero_copy_only=False)
            return values.view(np.int64) if name == "time" else values
        if name in self._names:
            places = pc.index_in(column.dictionary, self._names[name])
            if places.null_count:
                raise ValueError(f"{name} holds an unknown name")
            lookup = np.append(places.to_numpy().astype(np.intp), -1)
        else:
            lookup = np.array([*column.dictionary.to_pylist(), None], object)
        return lookup.take(column.indices.fill_null(-1).to_numpy())
