"""A position in a saved session. It needs only the file, and never runs the engine."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from paris_tui.engine.events import DIAL, Events
from paris_tui.recording.reader import Session
from paris_tui.settings import NEWCOMER
from paris_tui.text import plain
from paris_tui.views import vote
from paris_tui.views.guidance import what_happened
from paris_tui.views.reveal import reveal_of
from paris_tui.views.scene import Scene, scene_of
from paris_tui.views.tour import answers_to_go
from paris_tui.views.world import WorldView, user_title

LONG = 100_000  # events


class Playback:
    """`rows` are the events being followed: everyone's, or one user's.

    A long session opens with only its first events, until it is given them all with `hold`.
    """

    def __init__(self, session: Session) -> None:
        self.session, self.header, self.place = session, session.header, 0
        self._world = WorldView.of_session(session.header)
        self.hold(next(session.batches()) if session.size > LONG else session.events())

    @property
    def whole(self) -> bool:
        return self.events.size == self.session.size

    def hold(self, events: Events) -> None:
        self.events, place = events, self.place
        self._events_of = lru_cache(4)(
            lambda user: events.take(np.flatnonzero(events.user == user))
        )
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
        header = self.header
        name = header.user_names[user]
        return plain(name) if header.kind == "room" else user_title(header.users[user], name)

    def seek(self, place: int) -> None:
        self.place = min(max(place, 0), len(self.rows) - 1)

    def next_turn(self, direction: int) -> int:
        """The place of the dial's next turn (+1) or of the one before (−1); failing that, here."""
        ahead = self.turns[(self.turns - self.place) * direction > 0][::direction]
        return int(ahead[0]) if len(ahead) else self.place

    def at_reveal(self) -> bool:
        """Whether this is the answer at which a tour would reveal, or a shorter play's end."""
        header, events = self.header, self.events
        if header.kind != "play" or header.settings.user != NEWCOMER or header.no_camps:
            return False
        if answers_to_go(events.take(slice(self.step + 1))):
            return self.at_end and self.step > 0
        return answers_to_go(events.take(slice(self.step))) > 0

    def scene(self, revealing: bool = False) -> Scene:
        header, events, step = self.header, self.events, self.step
        now, user = events.at(step, header), events.user.item(step)
        own, who = self._events_of(user), self.title_of(user)
        done, yourself = int(own.step.searchsorted(step, "right")), header.settings.user == NEWCOMER
        so_far = own.take(slice(done))
        scene = scene_of(self._world, now, so_far, who=who, yourself=yourself)
        if revealing:  # an event holds the camp from before its answer
            after = replace(now, camp=own.camp.item(min(done, own.size - 1)))
            reveal = reveal_of(self._world, after, so_far, yourself=yourself)
            if header.voting:
                reveal = vote.replayed(self._world, reveal)
            scene = replace(scene, reveal=reveal)
        return replace(
            scene,
            live=False,
            resumable=header.kind != "room",
            cursor=next((n for n, each in enumerate(now.shown) if each.item == now.item), -1),
            happened=what_happened(now, who, header.scale),
        )
