"""A room with statements and no crowd, whose camps are found in its own votes."""

import time
from dataclasses import replace

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import ratio, running_sums
from paris_tui.engine.events import RATE, Events
from paris_tui.engine.people.camps import find_camps, given_users
from paris_tui.engine.scale import HIGH, MIDDLE
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import World
from paris_tui.settings import Settings
from paris_tui.web.event_table import EventTable
from paris_tui.web.shared_model import SharedModel

COUNTING_SHARE = 0.1  # of the time, at most, goes on counting a vote that is still coming in


class VoteCount:
    """`world` has the camps of the latest count, which was of so many `votes`."""

    def __init__(self, model: SharedModel) -> None:
        self.world, self._model, self._next = model.crowd, model, 0.0
        self.votes: int | None = None

    def is_due(self, votes: int) -> bool:
        return self.votes != votes and time.monotonic() >= self._next

    def take(self) -> None:
        """The model's events get the camps too, for the board."""
        model, simulation, began = self._model, self._model.simulation, time.monotonic()
        events = model.events.since(0)
        self.world = count_votes(simulation.world, events, self.world, simulation.settings)
        model.events = EventTable(with_camps(events, self.world))
        self.votes = int((events.event == RATE).sum())
        self._next = began + (time.monotonic() - began) / COUNTING_SHARE


def count_votes(world: World, events: Events, earlier: World, settings: Settings) -> World:
    """The world that these votes make. Its camps keep the colours that they had in `earlier`."""
    votes = events.take(events.event == RATE)
    votes = votes.take(np.lexsort((votes.item, votes.user)))
    voters, rows = np.unique(votes.user, return_inverse=True)
    n_items, like = len(world.items), world.scale.like
    truth = RecordedTruth(rows, votes.item, world.scale.inward(votes.rating), len(voters), n_items)
    camps, no_camps = find_camps(truth, n_items, like)
    if camps:
        if earlier.camps and camps.lean @ earlier.camps.lean < 0:
            camps = given_users(truth, n_items, like, -camps.users)
        sides = np.zeros(len(world.users), np.int8)
        sides[voters] = camps.users
        camps = replace(camps, users=sides).named(settings.names_of_camps())
    return replace(world, camps=camps, no_camps=no_camps)


def with_camps(events: Events, world: World) -> Events:
    """Events from before there were camps, with the sides that have been found since.

    A person's opinion is how far their votes went red's way, where the camps differ: −1 to 1.
    """
    events = events._replace(
        shown_camp=world.camps_of(events.shown), shown_common=world.common_of(events.shown)
    )
    if not (camps := world.camps):
        return events._replace(camp=events.camp * 0, opinion=events.opinion * np.nan)
    lean = camps.lean[events.item] * (events.event == RATE)
    votes = np.nan_to_num(world.scale.inward(events.rating) - MIDDLE) / (HIGH - MIDDLE)
    toward, weight = (np.bincount(events.user, each) for each in (lean * votes, np.abs(lean)))
    return events._replace(
        camp=camps.users.take(events.user, mode="clip") * (events.user < len(camps.users)),
        opinion=(toward / np.maximum(weight, 1e-9))[events.user],
    )


def with_exposure(events: Events, world: World) -> Events:
    """A whole vote's events, with the figures that could not be kept before there were camps."""
    if not world.camps:
        return events
    terms = *events.ovhr_terms(), events.used() & events.opposite()
    counts = np.column_stack([places.sum(1) for places in terms]).astype(float)
    totals = running_sums(events.user, counts)
    red, blue = (int(np.sum(world.camps.items == camp)) for camp in (RED, BLUE))
    others = events.of_other_camp(red, blue)
    return events._replace(
        ovhr_u=ratio(totals[:, 0], totals[:, 1]),
        ovhr_tk=ratio(totals[:, 2], totals[:, 3]),
        opposite_share=others / len(world.items),
        opposite_left=others - (totals - counts)[:, 4],
    )
