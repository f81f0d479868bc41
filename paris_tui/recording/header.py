"""What a session file says about itself, as JSON under the metadata key `paris`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count, takewhile
from typing import Any, Literal, Self

import numpy as np

from paris_tui import __version__
from paris_tui.engine.arrays import Bools
from paris_tui.engine.events import Events
from paris_tui.engine.scale import Scale
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.settings.source import MAX_ITEMS
from paris_tui.text import plain

KEY = "paris"
FORMAT_VERSION = 1
LONGEST = 90_000_000  # bytes under one key: Parquet readers refuse 100 MB

Kind = Literal["play", "autoplay"]


class NewerFormat(ParisError):
    pass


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
    version: str = __version__

    def to_metadata(self) -> dict[str, str]:
        text = json.dumps(
            {
                "format_version": FORMAT_VERSION,
                **{name: getattr(self, name) for name in _PLAIN},
                "settings": asdict(self.settings),
                "scale": [self.scale.low, self.scale.high],
                "votes": self.scale.votes,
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
        names = {**stored["users"]}, {**stored["titles"]}
        if (
            stored["format_version"] != FORMAT_VERSION
            or any(type(stored[name]) is not kind for name, kind in _PLAIN.items())
            or any(type(name) is not str for each in names for name in each.values())
            or stored["kind"] not in ("play", "autoplay")
            or not len(stored["titles"]) <= stored["n_items"] <= MAX_ITEMS
        ):
            raise ValueError("a field has the wrong type")
        # A later release may add options without changing the format.
        settings = Settings(
            **{k: v for k, v in stored["settings"].items() if k in Settings.options()}
        )
        low, high = map(float, stored["scale"])
        fields: dict[str, Any] = {
            name: plain(stored[name]) if kind is str else stored[name]
            for name, kind in _PLAIN.items()
        }
        return cls(
            **fields,
            settings=settings,
            scale=Scale(low, high, bool(stored["votes"]), settings.threshold),
            users=list(stored["users"]),
            user_names=list(stored["users"].values()),
            items=list(stored["titles"]),
            titles=list(stored["titles"].values()),
        )


def _keys() -> Iterator[str]:
    return (f"{KEY}.{n}" if n else KEY for n in count())


_PLAIN = {
    **dict.fromkeys(("version", "kind", "world", "fingerprint", "no_camps", "credit"), str),
    "complete": bool,
    "n_items": int,
}


class Mentions:
    """Gathers who and what the events mention, for the header."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._users: Bools = np.zeros(len(world.users), bool)
        self._items: Bools = np.zeros(len(world.items), bool)

    def add(self, events: Events) -> None:
        self._users[events.user] = True
        self._items[events.shown[events.shown >= 0]] = True

    def header(self, settings: Settings, kind: Kind, complete: bool) -> Header:
        world = self._world
        users, items = np.flatnonzero(self._users).tolist(), np.flatnonzero(self._items).tolist()
        return Header(
            kind=kind,
            complete=complete,
            settings=replace(settings, world=world.address),
            world=world.name,
            fingerprint=world.fingerprint,
            scale=world.scale,
            n_items=len(world.items),
            no_camps=world.no_camps,
            credit=world.credit,
            users=[world.users[n] for n in users],
            user_names=[(world.user_names or world.users)[n] for n in users],
            items=[world.items[n] for n in items],
            titles=[world.titles[n] for n in items],
        )
