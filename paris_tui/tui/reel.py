"""A position in a saved session. It needs only the file, and never runs the engine."""

from functools import lru_cache

import numpy as np

from paris_tui.engine.arrays import Ints
from paris_tui.engine.events import DIAL, RATE, Events
from paris_tui.recording.reader import Session
from paris_tui.settings import NEWCOMER
from paris_tui.tui.scene import MOST_PAST, Scene, user_title, world_title

LONG = 100_000  # events


class Reel:
    """`rows` are the events being followed: everyone's, or one user's.

    A long session opens with only its first events, until it is given them all with `hold`.
    """

    def __init__(self, session: Session) -> None:
        self.session, self.header, self.place = session, session.header, 0
        self.hold(next(session.batches()) if session.size > LONG else session.events())

    @property
    def whole(self) -> bool:
        return self.events.size == self.session.size

    def hold(self, events: Events) -> None:
        self.events, place = events, self.place
        self._answers_of = lru_cache(4)(self._answers)
        self.follow(None)
        self.place = place

    def follow(self, user: int | None) -> None:
        self.user = user
        self.rows = self.events.step if user is None else np.flatnonzero(self.events.user == user)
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

    def next_turn(self, direction: int) -> int:
        """The place of the dial's next turn (+1) or of the one before (−1); failing that, here."""
        ahead = self.turns[(self.turns - self.place) * direction > 0][::direction]
        return int(ahead[0]) if len(ahead) else self.place

    def scene(self) -> Scene:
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
        )

    def _answers(self, user: int) -> tuple[Ints, Ints]:
        """The rows in which this user rated or skipped, and those in which they rated."""
        rows = np.flatnonzero((self.events.user == user) & self.events.answered())
        return rows, rows[self.events.event[rows] == RATE]
