"""A position in a saved session. It needs only the file, and never runs the engine."""

from functools import lru_cache

import numpy as np

from paris_tui.engine.arrays import Ints
from paris_tui.engine.events import DIAL, RATE
from paris_tui.recording.reader import Session
from paris_tui.settings import NEWCOMER
from paris_tui.tui.scene import MOST_PAST, Scene, user_title, world_title


class Reel:
    """`rows` are the events being followed: everyone's, or one user's."""

    def __init__(self, session: Session) -> None:
        self.session, self.header, self.events = session, session.header, session.events()
        self._answers_of = lru_cache(4)(self._answers)
        self.follow(None)

    def follow(self, user: int | None) -> None:
        self.user = user
        everyone = user is None
        self.rows = np.flatnonzero(everyone | (self.events.user == (user or 0)))
        self.turns = np.flatnonzero((self.events.event == DIAL)[self.rows])  # places in `rows`
        self.place = 0

    @property
    def step(self) -> int:
        return int(self.rows[self.place])

    @property
    def at_end(self) -> bool:
        return self.place == len(self.rows) - 1

    def users(self) -> list[int]:
        """Those who have events, in the order of the header."""
        return np.flatnonzero(np.bincount(self.events.user)).tolist()

    def title_of(self, user: int) -> str:
        return user_title(self.header.users[user], self.header.user_names[user])

    def seek(self, place: int) -> None:
        self.place = min(max(place, 0), len(self.rows) - 1)

    def seek_step(self, step: int) -> None:
        self.seek(int(self.rows.searchsorted(min(step, self.events.size))))

    def seek_turn(self, direction: int) -> None:
        """To the next turn of the dial (+1) or the one before (−1), if there is one."""
        ahead = self.turns[(self.turns - self.place) * direction > 0][::direction]
        self.place = int(ahead[0]) if len(ahead) else self.place

    def scene(self, message: str = "") -> Scene:
        header, events, step = self.header, self.events, self.step
        now, user = events.at(step, header), events.user.item(step)
        rows, ratings = self._answers_of(user)
        lists = int(rows.searchsorted(step, "right"))
        return Scene(
            world=world_title(header.world),
            scale=header.scale,
            no_camps=header.no_camps,
            credit=header.credit,
            labels=header,
            who=self.title_of(user),
            yourself=header.settings.user == NEWCOMER,
            now=now,
            past=events.take(rows[max(lists - MOST_PAST, 0) : lists]),
            lists=lists,
            rated=int(ratings.searchsorted(step, "right")),
            cursor=next((n for n, each in enumerate(now.shown) if each.item == now.item), -1),
            message=message,
        )

    def _answers(self, user: int) -> tuple[Ints, Ints]:
        """The rows in which this user rated or skipped, and those in which they rated."""
        rows = np.flatnonzero((self.events.user == user) & self.events.answered())
        return rows, rows[self.events.event[rows] == RATE]
