"""What a session file says about itself, as JSON under the metadata key `paris`."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_args

from paris_tui import __version__
from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.scale import Scale
from paris_tui.errors import ParisError
from paris_tui.recording import format1
from paris_tui.settings import Settings
from paris_tui.settings.source import MAX_ITEMS
from paris_tui.text import plain

KEY = "paris"
FORMAT_VERSION = 2
LONGEST = 90_000_000  # bytes under one key: Parquet readers refuse 100 MB

Kind = Literal["play", "autoplay", "room"]
Mode = Literal["open", "tour", "blind"]
Value = TypeVar("Value")


class NewerFormat(ParisError):
    pass


class StoredCamp(NamedTuple):
    """What a camp stands for."""

    name: str  # empty if it has none
    size: int  # how many of the world's items are its own
    statements: Mapping[str, str]  # titles by item id, the most defining first


@dataclass(frozen=True)
class Header:
    """`users`, `items` and their names cover only those that the events mention."""

    kind: Kind
    complete: bool
    settings: Settings
    world: str
    fingerprint: str
    scale: Scale
    n_items: int
    no_camps: str
    credit: str
    users: Sequence[str]
    user_names: Sequence[str]
    items: Sequence[str]
    titles: Sequence[str]
    camps: Mapping[int, StoredCamp]  # empty if there are none, or the file does not say
    fill: Mapping[str, float | None] | None  # the held-out errors, if a model filled the world
    conditions: Sequence[Mapping[str, Any]]  # a study's, each with its `name`
    last: Mapping[str, Any] | None  # the summary's `recommender` and `ovhr_tk`, for listings
    voting: bool = False  # a room with no crowd, in which everyone votes on every statement
    mode: Mode = "open"  # how a play was last shown, and so how it is resumed
    version: str = __version__
    format_version: int = FORMAT_VERSION

    def to_metadata(self) -> dict[str, str]:
        text = json.dumps(
            {
                **{name: getattr(self, name) for name in (*_PLAIN, "fill", "conditions", "last")},
                "voting": self.voting,
                "mode": self.mode,
                "settings": vars(self.settings),
                "scale": [self.scale.low, self.scale.high],
                "votes": self.scale.votes,
                "camps": {CAMPS[camp].name: side._asdict() for camp, side in self.camps.items()},
                "users": dict(zip(self.users, self.user_names, strict=True)),
                "titles": dict(zip(self.items, self.titles, strict=True)),
            }
        )
        pieces = (text[start : start + LONGEST] for start in range(0, len(text), LONGEST))
        return dict(zip(_keys(), pieces, strict=False))

    @classmethod
    def from_metadata(cls, metadata: Mapping[bytes, bytes]) -> Self:
        """Raises NewerFormat, or another exception if the text is damaged."""
        keys = takewhile(metadata.__contains__, (key.encode() for key in _keys()))
        stored = json.loads(b"".join(metadata[key] for key in keys))
        if stored["format_version"] > FORMAT_VERSION:
            raise NewerFormat(stored["format_version"])
        if stored["format_version"] == 1:
            stored = format1.upgraded_header(stored)
        fields: dict[str, Any] = {name: _a(kind, stored[name]) for name, kind in _PLAIN.items()}
        users, titles = _texts(stored["users"]), _texts(stored["titles"])
        fields["mode"] = stored.get("mode", "open")
        if (
            fields["format_version"] < 1
            or fields["kind"] not in get_args(Kind)
            or fields["mode"] not in get_args(Mode)
            or not len(titles) <= fields["n_items"] <= MAX_ITEMS
        ):
            raise ValueError("a field is out of range")
        # A later release may add options without changing the format.
        settings = Settings(
            **{k: v for k, v in stored["settings"].items() if k in Settings.options()}
        )
        low, high = map(float, stored["scale"])
        camps, fill, last = stored["camps"], stored["fill"], stored["last"]
        return cls(
            **fields,
            settings=settings,
            voting=_a(bool, stored.get("voting", False)),
            scale=Scale(low, high, bool(stored["votes"]), settings.threshold),
            users=list(users),
            user_names=list(users.values()),
            items=list(titles),
            titles=list(titles.values()),
            camps={camp: _side(camps[CAMPS[camp].name]) for camp in (RED, BLUE) if camps},
            fill=_figures(fill, "error", "baseline_error") if fill else None,
            conditions=[each | {"name": _a(str, each["name"])} for each in stored["conditions"]],
            last=_figures(last, "ovhr_tk") | {"recommender": _a(str, last["recommender"])}
            if last
            else None,
        )


_PLAIN = {
    "format_version": int,
    **dict.fromkeys(("version", "kind", "world", "fingerprint", "no_camps", "credit"), str),
    "complete": bool,
    "n_items": int,
}


def _keys() -> Iterator[str]:
    return (f"{KEY}.{n}" if n else KEY for n in count())


def _a(kind: type[Value], value: Any) -> Value:
    if type(value) is not kind:
        raise ValueError("a field has the wrong type")
    checked: Any = plain(value) if isinstance(value, str) else value
    return checked  # type: ignore[no-any-return]


def _texts(stored: Any) -> dict[str, str]:
    if not set(map(type, stored.values())) <= {str}:
        raise ValueError("a name is not text")
    return dict(stored)


def _figures(stored: Any, *names: str) -> dict[str, Any]:
    if not all(stored[name] is None or math.isfinite(stored[name]) for name in names):
        raise ValueError("a figure is not finite")
    return {name: stored[name] for name in names}


def _side(stored: Any) -> StoredCamp:
    return StoredCamp(
        _a(str, stored["name"]), _a(int, stored["size"]), _texts(stored["statements"])
    )
