"""Gathers who and what a session's events mention, and makes its header."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools
from paris_tui.engine.events import Events
from paris_tui.engine.measures.summary import mean
from paris_tui.engine.world import Camps, World
from paris_tui.recording.header import Header, Kind, StoredCamp
from paris_tui.settings import Settings

UNSHOWN = 8  # the reveal takes three statements that define a camp, and five that were missed


class Mentions:
    def __init__(self, world: World) -> None:
        self._world = world
        self._users: Bools = np.zeros(len(world.users), bool)
        self._items: Bools = np.zeros(len(world.items), bool)
        self._ovhr_tk = np.full(len(world.users), np.nan)
        self._recommender = ""

    def add(self, events: Events) -> None:
        self._users[events.user] = True
        self._items[events.shown[events.shown >= 0]] = True
        self._ovhr_tk[events.user] = events.ovhr_tk
        self._recommender = events.recommender[-1]

    def header(
        self,
        settings: Settings,
        kind: Kind,
        complete: bool,
        conditions: Sequence[Mapping[str, Any]],
    ) -> Header:
        world, camps = self._world, self._world.camps
        users, items = np.flatnonzero(self._users).tolist(), np.flatnonzero(self._items).tolist()
        return Header(
            kind=kind,
            complete=complete,
            settings=settings,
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
            camps={camp: self._side(camps, camp) for camp in (RED, BLUE)} if camps else {},
            fill=world.fill,
            conditions=conditions,
            last={"recommender": self._recommender, "ovhr_tk": mean(self._ovhr_tk)},
        )

    def _side(self, camps: Camps, camp: int) -> StoredCamp:
        """With its most defining statements, as far as the last unshown one that is needed."""
        statements, unshown = {}, 0
        for item in camps.defining.get(camp, ()):
            statements[self._world.items[item]] = self._world.titles[item]
            if (unshown := unshown + (not self._items[item])) == UNSHOWN:
                break
        size = int(np.count_nonzero(camps.items == camp))
        return StoredCamp(camps.names.get(camp, ""), size, statements)
